// The pile in Jolt, with short steps and no damping: a second opinion on how it should lie.
import { fallingBoxes, PILE } from '../scenes/pile.js';
import { loadJolt } from './jolt.js';

/** @import { Placement } from '../scenes/pile.js' */

const COLLISION_STEPS = 4;
/** Jolt rounds a box's edges by this much. */
const ROUNDING = 0.001;

/** @returns {Promise<Placement[]>} */
export async function joltPile() {
  const Jolt = await loadJolt();
  const pairs = new Jolt.ObjectLayerPairFilterTable(1);
  const layers = new Jolt.BroadPhaseLayerInterfaceTable(1, 1);
  pairs.EnableCollision(0, 0);
  layers.MapObjectToBroadPhaseLayer(0, new Jolt.BroadPhaseLayer(0));
  const settings = new Jolt.JoltSettings();
  settings.mMaxWorkerThreads = 0;
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(
    layers,
    1,
    pairs,
    1,
  );
  const world = new Jolt.JoltInterface(settings);
  const bodies = world.GetPhysicsSystem().GetBodyInterface();

  /**
   * @param {Placement['position']} half
   * @param {Placement} placement
   * @param {number} type
   */
  const addBox = (half, { position: p, rotation: q }, type) => {
    const shape = new Jolt.BoxShape(new Jolt.Vec3(half.x, half.y, half.z), ROUNDING);
    const position = new Jolt.RVec3(p.x, p.y, p.z);
    const plan = new Jolt.BodyCreationSettings(
      shape,
      position,
      new Jolt.Quat(q.x, q.y, q.z, q.w),
      type,
      0,
    );
    plan.mFriction = PILE.friction;
    plan.mLinearDamping = plan.mAngularDamping = 0;
    const body = bodies.CreateBody(plan);
    bodies.AddBody(body.GetID(), Jolt.EActivation_Activate);
    return body;
  };
  const { halfExtents, position } = PILE.floor;
  addBox(halfExtents, { position, rotation: { x: 0, y: 0, z: 0, w: 1 } }, Jolt.EMotionType_Static);
  const half = { x: PILE.half, y: PILE.half, z: PILE.half };
  const boxes = fallingBoxes().map((placement) =>
    addBox(half, placement, Jolt.EMotionType_Dynamic),
  );
  for (let i = 0; i < PILE.steps; i++) world.Step(PILE.seconds, COLLISION_STEPS);
  const placements = boxes.map((body) => {
    const [p, q] = [body.GetPosition(), body.GetRotation()];
    return {
      position: { x: p.GetX(), y: p.GetY(), z: p.GetZ() },
      rotation: { x: q.GetX(), y: q.GetY(), z: q.GetZ(), w: q.GetW() },
    };
  });
  Jolt.destroy(world);
  return placements;
}
