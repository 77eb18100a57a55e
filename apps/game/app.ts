// Ties the rules to the page: the screens, the commands and the loop.
import { Autopilot } from './rules/autopilot.js';
import { Game, STEP } from './rules/game.js';
import { Catalogue } from './shapes/catalogue.js';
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
  private best = recall('best');
  /** The best as it was when this flight began. */
  private toBeat = 0;
  /** How far the rules have run ahead of the clock, in seconds. */
  private lag = 0;

  readonly commands = {
    start: (): void => {
      this.launch(this.seed ?? Date.now());
      this.enter('playing');
    },
    // Not in flight, where R is one slip away from a roll key.
    restart: (): void => {
      if (this.mode !== 'playing') this.commands.start();
    },
    confirm: (): void => {
      if (this.mode === 'paused') this.enter('playing');
      else if (this.mode !== 'playing') this.commands.start();
    },
    pause: (): void => {
      if (this.mode === 'playing') this.enter('paused');
      else if (this.mode === 'paused') this.enter('playing');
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

  /** The player has looked away, or can no longer see. */
  interrupt(): void {
    if (this.mode === 'playing') this.enter('paused');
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

  private launch(seed: number): void {
    this.keepBest();
    this.toBeat = this.best;
    this.game.dispose();
    this.game = new Game(this.shapes, seed, this.inspector.settings);
    this.demo = new Autopilot(this.game);
    this.lag = 0;
    this.stage.reset();
    this.hud.reset();
  }

  private finish(): void {
    const { score, threads, sector } = this.game;
    write('verdict', score > this.toBeat ? 'New best' : 'Out of ships');
    write('final-score', score);
    write('summary', `Sector ${sector} · ${threads} threaded`);
    this.enter('over');
  }

  private keepBest(): void {
    if (this.mode !== 'title' && this.game.score > this.best)
      remember('best', (this.best = this.game.score));
  }

  private enter(mode: Mode): void {
    this.keepBest();
    this.mode = document.body.dataset.mode = mode;
    this.input.release();
    if (mode === 'playing') this.sound.wake();
    if (mode === 'paused') this.sound.hum(0, false);
    for (const label of document.querySelectorAll('.best'))
      label.textContent = this.best > 0 ? `Best ${this.best.toLocaleString('en')}` : '';
  }

  private mute(isMuted: boolean): void {
    this.sound.isMuted = isMuted;
    element('mute').ariaPressed = String(isMuted);
  }
}
