// Ties the rules to the page: the screens, the commands and the loop.
import { Autopilot } from './rules/autopilot.js';
import { Game, STEP } from './rules/game.js';
import { Catalogue } from './shapes/catalogue.js';
import { BestScore } from './ui/best-score.js';
import { element, write } from './ui/dom.js';
import { Hud } from './ui/hud.js';
import { Input } from './ui/input.js';
import { Inspector } from './ui/inspector.js';
import { recall, remember } from './ui/memory.js';
import { Sound } from './ui/sound.js';
import { Stage } from './view/stage.js';

type Mode = 'title' | 'playing' | 'paused' | 'over';

/** After a longer stall the game slows down, rather than jump ahead into a wall. */
const LONGEST_FRAME = 0.25;
const DEMO_SEED = 1;

export class App {
  private readonly shapes = new Catalogue();
  private readonly stage = new Stage(element('view'), this.shapes);
  private readonly input = new Input(element('view'), () => this.mode === 'playing');
  private readonly inspector = new Inspector(this.stage.overlay, (settings) =>
    this.game.arena.configure(settings),
  );
  private readonly hud = new Hud();
  private readonly sound = new Sound();
  private mode: Mode = 'title';
  private game = new Game(this.shapes, DEMO_SEED, this.inspector.settings);
  private demo = new Autopilot(this.game);
  private readonly best = new BestScore();
  private hasPicture = true;
  /** How far the rules have run ahead of the clock, in seconds. */
  private lag = 0;

  readonly commands = {
    start: (): void => {
      if (!this.hasPicture) return;
      this.launch(this.seed ?? Date.now());
      this.enter('playing');
    },
    // Not in flight, where R is one slip away from a roll key.
    restart: (): void => {
      if (this.mode !== 'playing') this.commands.start();
    },
    confirm: (): void => {
      if (this.mode === 'paused') this.resume();
      else if (this.mode !== 'playing') this.commands.start();
    },
    pause: (): void => {
      if (this.mode === 'playing') this.enter('paused');
      else if (this.mode === 'paused') this.resume();
    },
    mute: (): void => {
      this.mute(!this.sound.isMuted);
      remember('muted', Number(this.sound.isMuted));
    },
    inspect: (): void => this.inspector.toggle(),
    hierarchy: (): void => this.inspector.cycle('hierarchy'),
    broadPhase: (): void => this.inspector.cycle('broad-phase'),
  };

  /** With a seed, every flight has the same course. */
  constructor(private readonly seed?: number) {
    this.mute(recall('muted') > 0);
    this.enter('title');
  }

  set isCalm(isCalm: boolean) {
    this.stage.camera.isCalm = isCalm;
  }

  resize(): void {
    this.stage.resize(innerWidth, innerHeight);
  }

  /** The player has looked away. */
  interrupt(): void {
    if (this.mode === 'playing') this.enter('paused');
  }

  /** While the WebGL context is lost, no flight starts or goes on. */
  setPicture(hasPicture: boolean): void {
    this.hasPicture = hasPicture;
    this.interrupt();
    element('no-picture').hidden = hasPicture;
  }

  showBest(): void {
    const { value } = this.best;
    for (const label of document.querySelectorAll('.best'))
      label.textContent = value > 0 ? `Best ${value.toLocaleString('en')}` : '';
  }

  frame(elapsed: number): void {
    const isStill = this.mode === 'paused' || (this.mode === 'title' && this.stage.camera.isCalm);
    const seconds = isStill ? 0 : Math.min(elapsed, LONGEST_FRAME);
    if (this.mode === 'title' && this.game.isOver) this.launch(DEMO_SEED);
    for (this.lag -= seconds; this.lag < 0; this.lag += STEP) this.step();
    const { game, mode } = this;
    this.stage.pace(elapsed);
    this.stage.draw(game, this.lag, seconds, mode !== 'title');
    this.hud.update(game);
    this.inspector.endFrame(game, seconds);
    this.sound.hum(mode === 'playing' ? Math.abs(game.ship.velocity.z) : 0, mode !== 'paused');
  }

  private step(): void {
    const { game, stage } = this;
    const controls = this.mode === 'title' ? this.demo.controls() : this.input.read();
    this.inspector.measure(game, () => game.step(controls));
    for (const event of game.events) {
      stage.show(event, game);
      if (this.mode === 'title') continue;
      this.sound.play(event.kind, game.chain);
      this.hud.announce(event, game, stage.locate(event.point));
    }
    if (game.isOver && this.mode === 'playing') this.finish();
  }

  private resume(): void {
    if (this.hasPicture) this.enter('playing');
  }

  private launch(seed: number): void {
    this.best.beginFlight();
    this.game.dispose();
    this.game = new Game(this.shapes, seed, this.inspector.settings);
    this.demo = new Autopilot(this.game);
    this.lag = 0;
    this.stage.reset();
    this.hud.reset();
    this.inspector.reset();
  }

  private finish(): void {
    const { score, threads, sector } = this.game;
    write('verdict', this.best.isBeatenBy(score) ? 'New best' : 'Out of ships');
    write('final-score', score);
    write('summary', `Sector ${sector} · ${threads} threaded`);
    this.enter('over');
  }

  private enter(mode: Mode): void {
    if (this.mode !== 'title') this.best.offer(this.game.score);
    this.mode = document.body.dataset.mode = mode;
    this.input.release();
    if (mode === 'playing') this.sound.wake();
    if (mode === 'paused') this.sound.hum(0, false);
    this.showBest();
  }

  private mute(isMuted: boolean): void {
    this.sound.isMuted = isMuted;
    element('mute').ariaPressed = String(isMuted);
  }
}
