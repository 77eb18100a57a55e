// Draws a game. It reads the rules' state and never changes it.
import {
  DirectionalLight,
  Fog,
  HemisphereLight,
  MathUtils,
  NeutralToneMapping,
  Scene,
  type Vector3,
  WebGLRenderer,
} from 'three';
import type { EventKind, GameEvent } from '../rules/events.js';
import type { Game } from '../rules/game.js';
import type { Catalogue } from '../shapes/catalogue.js';
import { Cast } from './cast.js';
import { ChaseCamera } from './chase-camera.js';
import { Craft } from './craft.js';
import { Effects } from './effects.js';
import { Overlay } from './overlay.js';
import { Palette } from './palette.js';
import { Scenery } from './scenery.js';
import { Sight } from './sight.js';
import { createSky, SUN } from './sky.js';
import { Streaks } from './streaks.js';

const SHAKES: Partial<Record<EventKind, number>> = {
  blast: 0.08,
  bump: 0.25,
  crash: 0.55,
  over: 0.8,
};
const KICKS: Partial<Record<EventKind, number>> = { thread: 7, through: 3 };

/** More pixels than this cost more than they show. */
const MOST_PIXELS = 3e6;
/** After this many frames in a row that take this many seconds, a dense screen is drawn coarser. */
const SLOW = { frames: 40, seconds: 1 / 45 };

export class Stage {
  readonly camera = new ChaseCamera();
  readonly overlay: Overlay;
  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly palette = new Palette();
  private readonly sky = createSky(this.palette);
  private readonly fog = new Fog(0, 50, 300);
  private readonly cast = new Cast();
  private readonly effects = new Effects();
  private readonly sight = new Sight();
  private readonly streaks = new Streaks();
  private readonly craft: Craft;
  private readonly scenery: Scenery;
  private time = 0;
  private slowFrames = 0;

  constructor(canvas: HTMLCanvasElement, shapes: Catalogue) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    this.renderer.toneMapping = NeutralToneMapping;
    this.craft = new Craft(shapes.ship.model);
    this.scenery = new Scenery(shapes.boulders[0].model);
    this.overlay = new Overlay(shapes.ship);

    // The sun rims everything from ahead, and a cool fill models the sides that the player sees.
    const [sun, fill, ambient] = [
      new DirectionalLight(0, 5),
      new DirectionalLight(0xb4c4ff, 1.9),
      new HemisphereLight(0, 0x0a1030, 2.4),
    ];
    sun.position.copy(SUN).setZ(-0.2);
    fill.position.set(0.6, 0.7, 0.8);
    sun.color = this.palette.sun;
    ambient.color = this.palette.cloud;
    this.scene.fog = this.fog;
    this.scene.add(
      sun,
      fill,
      ambient,
      this.sky,
      this.scenery,
      this.streaks,
      this.cast,
      this.craft,
      this.effects,
      this.sight,
      this.overlay,
    );
  }

  resize(width: number, height: number): void {
    this.renderer.setPixelRatio(
      Math.min(devicePixelRatio, 2, Math.sqrt(MOST_PIXELS / (width * height))),
    );
    this.renderer.setSize(width, height, false);
    this.camera.aspect = width / height;
  }

  pace(elapsed: number): void {
    this.slowFrames = elapsed > SLOW.seconds ? this.slowFrames + 1 : 0;
    const ratio = this.renderer.getPixelRatio();
    if (this.slowFrames < SLOW.frames || ratio <= 1) return;
    this.slowFrames = 0;
    this.renderer.setPixelRatio(Math.max(1, 0.75 * ratio));
  }

  show(event: GameEvent, game: Game): void {
    this.effects.show(event, game);
    this.camera.shake += SHAKES[event.kind] ?? 0;
    this.camera.kick += KICKS[event.kind] ?? 0;
  }

  /** Clears what an earlier flight left in the air. */
  reset(): void {
    this.effects.particles.quench();
    this.overlay.contacts.forget();
  }

  /** A point's place on the screen, in shares of its width and height from the top left. */
  locate(point: Vector3): { x: number; y: number } {
    const { x, y } = point.clone().project(this.camera);
    return { x: (1 + x) / 2, y: (1 - y) / 2 };
  }

  /** Draws the game as it was `lag` seconds before its last step, `seconds` after the last frame. */
  draw(game: Game, lag: number, seconds: number, isPlayed: boolean): void {
    const { camera, craft, palette, effects, sight } = this;
    const time = (this.time += seconds);
    palette.fadeTo(game.sector, seconds);
    this.fog.color.lerpColors(palette.deep, palette.cloud, 0.3);
    craft.follow(game, lag, seconds, time);
    const speed = game.isOver ? 0 : Math.max(0, -game.ship.velocity.z);
    camera.follow(craft.figure.position, speed, seconds, time);
    this.streaks.follow(craft.figure.position.z, camera.isCalm ? 0 : speed);
    this.sky.position.copy(camera.position);
    this.scenery.follow(craft.figure.position.z, time);
    this.cast.follow(game, lag);
    effects.follow(game, lag, seconds);
    effects.particles.material.uniforms.pixelsPerRadian.value =
      this.renderer.domElement.height / (2 * Math.tan(MathUtils.degToRad(camera.fov / 2)));
    sight.visible = isPlayed && !game.isOver;
    if (sight.visible) sight.follow(game, craft.figure, seconds);
    if (this.overlay.visible) this.overlay.follow(game, craft.figure, this.cast.figures, time);
    this.renderer.render(this.scene, camera);
  }
}
