// The preparing and testing of a clash check, shared among the workers of a pool.
import type { Batch } from '../../workers/batch.js';
import { groupMeshes, JobSize } from '../../workers/job-size.js';
import { isShape, isSolid } from '../source.js';
import { type Findings, joinFindings, type Outcome } from '../findings.js';
import type { TestSet } from '../test-set.js';
import { Stage } from '../progress.js';
import type { ClashOptions } from '../types.js';
import { Courier } from './courier.js';
import type { ClashJobs } from './jobs.js';
import { Shares } from './shares.js';
import { spatialOrder } from './spatial-order.js';

export async function testOnPool(
  batch: Batch<ClashJobs>,
  plan: TestSet,
  onProgress: ClashOptions['onProgress'],
): Promise<Outcome> {
  const courier = new Courier(plan);
  const preparing = new Stage('preparing', plan.assembly.sources.length, onProgress);
  const solids = await prepareSources(batch, plan, courier, preparing);
  const testing = new Stage('testing', plan.candidates.length / 2, onProgress);
  return { solids, ...(await testPairs(batch, plan, courier, testing)) };
}

/** Hands the repaired meshes to the courier, and tells which sources are solids. */
async function prepareSources(
  batch: Batch<ClashJobs>,
  { assembly: { sources } }: TestSet,
  courier: Courier,
  stage: Stage,
): Promise<boolean[]> {
  const solids = sources.map((source) => isShape(source) && isSolid(source));
  const meshes = sources.flatMap((source, index) =>
    isShape(source) ? [] : [{ index, mesh: source }],
  );
  if (meshes.length < sources.length) stage.advance(sources.length - meshes.length);
  const jobs = groupMeshes(meshes.map(({ mesh }) => mesh.positions.length / 3));
  await batch.drain(async (lane) => {
    const group = jobs.next().value?.map((i) => meshes[i]);
    if (!group) return false;
    const { output } = await lane.run(
      'repairMeshes',
      group.map(({ mesh }) => mesh),
    );
    for (const [i, { index, mesh }] of group.entries()) {
      solids[index] = output[i].isMostlySolid;
      courier.keep(index, { ...mesh, ...output[i] });
    }
    stage.advance(group.length);
    return true;
  });
  return solids;
}

async function testPairs(
  batch: Batch<ClashJobs>,
  plan: TestSet,
  courier: Courier,
  stage: Stage,
): Promise<Findings> {
  const order = spatialOrder(plan.candidates, plan.assembly.boxes);
  const laneCount = batch.lanes.length;
  const shares = new Shares(order.length, laneCount);
  // Regions differ in what their pairs cost, so each lane finds its own size of job.
  const sizes = batch.lanes.map(() => new JobSize());
  const found: Findings[] = [];
  await batch.drain(async (lane) => {
    if (shares.remaining === 0) return false;
    const size = sizes[lane.index];
    const { start, end } = shares.take(lane.index, size.next(shares.remaining, laneCount));
    const input = courier.pack(lane.index, order.subarray(start, end));
    const { output, milliseconds } = await lane.run('testPairs', input);
    found.push(output);
    size.record(end - start, milliseconds);
    stage.advance(end - start);
    return true;
  });
  return joinFindings(found);
}
