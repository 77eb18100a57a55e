import { byId } from '../../shared/dom.js';
import { themeColour } from '../../shared/theme.js';
import type { Body } from '../body.js';
import { type LiveQueries, separatingMove, valueOf } from '../live-queries.js';
import type { Drawing } from '../model.js';
import { BodyView } from './body-view.js';
import { Ghost, Marker } from './markers.js';
import type { Stage } from './stage.js';

/** Markers are sized for a scene of at most this many radii, or they would hide a small body. */
const MOST_SIZE = 12;

const isChecked = (id: string): boolean => byId<HTMLInputElement>(id).checked;

/** Draws the bodies and the answers about them. */
export class SceneView {
  private readonly views: BodyView[];
  private readonly markers = { gap: new Marker(2.5), cut: new Marker(3), move: new Marker(3.5) };
  private readonly ghost: Ghost;
  private shown: unknown[] = [];

  constructor(
    private readonly stage: Stage,
    private readonly bodies: Body[],
    private readonly queries: LiveQueries,
  ) {
    this.views = bodies.map((body) => new BodyView(body));
    for (const body of bodies) body.on('pose', () => stage.invalidate());
    this.ghost = new Ghost(this.views[1]);
    stage.scene.add(this.ghost, ...Object.values(this.markers));
    for (const id of ['show-gap', 'show-cut', 'show-move', 'see-through']) {
      byId(id).addEventListener('change', () => this.update());
    }
  }

  /** Shows a drawing on one body, and none on the other. */
  showDrawing(on: Body, drawing: Drawing | null): void {
    this.views.forEach((view, i) => view.showDrawing(this.bodies[i] === on ? drawing : null));
    this.update();
  }

  /** Draws again only if an answer changes the picture, since a heavy frame is slow. */
  showAnswers(): void {
    const { answers } = this.queries;
    const [gap, cut] = [valueOf(answers.gap), valueOf(answers.cut)];
    const shown = [
      ...this.bodies.map(({ model }) => model),
      valueOf(answers.relation)?.relation,
      gap?.distance && gap,
      cut?.count && cut,
      separatingMove(answers.move) && answers.move,
    ];
    if (shown.some((part, i) => part !== this.shown[i])) this.update();
    this.shown = shown;
  }

  update(): void {
    const { answers } = this.queries;
    const { markers, ghost, stage } = this;
    const found = valueOf(answers.relation);
    // A body that holds the other would hide it.
    const holds = [found?.relation === 'b-inside-a', found?.relation === 'a-inside-b'];
    this.views.forEach((view, i) => view.restyle(isChecked('see-through') || holds[i]));

    for (const [name, marker] of [...Object.entries(markers), ['move', ghost] as const]) {
      marker.setColour(themeColour(name));
      marker.visible = false;
    }
    const size = Math.min(stage.size, ...this.bodies.map(({ radius }) => MOST_SIZE * radius));
    const gap = valueOf(answers.gap);
    if (gap?.distance && isChecked('show-gap')) {
      markers.gap.showSpan(gap.pointA, gap.pointB, size);
    }
    const segments = valueOf(answers.cut)?.segments;
    if (segments?.length && isChecked('show-cut')) markers.cut.showLines(segments);
    const move = separatingMove(answers.move);
    if (move && answers.move && isChecked('show-move')) {
      const [, pose] = answers.move.poses;
      markers.move.showArrow(pose.position, move, size);
      ghost.show(pose, move);
    }
    stage.invalidate();
  }
}
