// One real use of each entry point. They are handed their modules, so that any loader can run them.

const PYRAMID = {
  positions: [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1],
  indices: [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3],
};

const at = (x) => ({ position: [x, 0, 0] });

export function useCore({ distance, intersects, penetration, sphere, triangleMesh }) {
  const mesh = triangleMesh(PYRAMID);
  const ball = sphere({ radius: 1 });
  return [
    intersects(mesh, null, mesh, at(1)),
    intersects(mesh, null, mesh, at(1 + 1e-15)),
    distance(mesh, null, ball, at(4)).distance,
    penetration(ball, null, ball, at(1.5)).depth,
  ];
}

export const USES = {
  volumes: ({ listPatches }, { triangleMesh }) => listPatches(triangleMesh(PYRAMID)).flat().length,

  async decompose({ decompose }, { triangleMesh }) {
    return (await decompose(triangleMesh(PYRAMID))).pieces.length;
  },

  dynamics({ Simulation }, { halfSpace, sphere }) {
    const simulation = new Simulation({ gravity: [0, -10, 0] });
    simulation.addBody({ shape: halfSpace(), type: 'fixed' });
    const ball = simulation.addBody({
      shape: sphere({ radius: 1 }),
      pose: { position: [0, 2, 0] },
    });
    for (let i = 0; i < 120; i++) simulation.step(1 / 60);
    return ball.position.y.toFixed(1);
  },

  async clash({ findClashes }) {
    const { pairs } = await findClashes([{ mesh: PYRAMID }, { mesh: PYRAMID, pose: at(0.5) }]);
    return pairs.map(({ relation }) => relation);
  },

  async workers({ WorkerPool }, { triangleMesh }) {
    const mesh = triangleMesh(PYRAMID);
    const pool = new WorkerPool({ threads: 1 });
    return pool.intersects(mesh, null, mesh, [at(1), at(2)]).finally(() => pool.dispose());
  },

  async io({ loadModel }) {
    const square = 'v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4';
    return (await loadModel(new TextEncoder().encode(square))).parts[0].mesh.indices.length;
  },

  async robot({ loadRobot }) {
    const ball = '<collision><geometry><sphere radius="1"/></geometry></collision>';
    const robot = await loadRobot(`<robot>
      <link name="a">${ball}</link><link name="b">${ball}</link>
      <joint name="j" type="prismatic"><parent link="a"/><child link="b"/><limit upper="3"/></joint>
    </robot>`);
    return [robot.collides([1]), robot.collides([3])];
  },

  three: ({ drawVolumes }) =>
    drawVolumes([{ kind: 'sphere', center: { x: 0, y: 0, z: 0 }, radius: 1 }]).isLineSegments,
};

/** The kernel has started by the time that each subpath is loaded. */
export async function useAll(core, loaders) {
  const answers = { core: useCore(core) };
  for (const [name, load] of Object.entries(loaders)) {
    answers[name] = await USES[name](await load(), core);
  }
  return answers;
}

export const answerOf = (worker) =>
  new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => reject(new Error(`The worker failed: ${message}`));
  });
