// Fills the regions from every near pair of pieces of the scene's two shapes.
import { Convex } from '../../shapes/convex';
import { Structs } from '../../memory/pointers';
import { liesInside } from '../../midphase/nested-shapes';
import { forEachChildPair } from '../../midphase/child-pairs';
import { cutoff } from '../../midphase/cutoff';
import { forEachPiecePair } from '../../midphase/piece-pairs';
import { PosedShape } from '../../shapes/posed-shape';
import { hasTimedOut, takeStep } from './clock';
import { forgetExposures } from './exposure';
import { settlePair, surveyedGap, surveyPair, Verdict } from './piece-pair';
import { clearPieces, hasRoomForPair, keepPiece, Piece, startChildPair } from './pieces';
import { clearRegions, dropGapsFromBehind, regionAt, regionCount } from './regions';
import { radiusOf, scene } from './scene';
import { sift, Sifted } from './sieve';

enum Pass {
  Survey,
  /** Settles pairs, and may found regions. */
  Found,
  Settle,
}

/** More are taken in batches, and then have to be found again for each pass. */
const MOST_PAIRS = 8192;

@unmanaged
class NearPair {
  a: Piece;
  b: Piece;
  /** False when it is not known. */
  isApart: bool;
  /** Whether the survey left nothing for later passes to do. */
  isSettled: bool;
  private padding: u16;
}

const pairs = changetype<Structs<NearPair>>(memory.data(MOST_PAIRS * offsetof<NearPair>(), 16));
let pairCount = 0;
let doneCount = 0;
/** The list holds every pair within this distance. */
let listedLimit: f64 = -1;
let hasLostRegion = false;
let childA = changetype<PosedShape>(0);
let childB = changetype<PosedShape>(0);

let pass = Pass.Survey;
/** A bit for each verdict of this pass. */
let verdicts = 0;
let isBuried: bool = false;
let hasMeshPair = false;

/** The least signed distance that the survey measured, or at most 0 if it saw pieces cross. */
export let leastGap: f64 = 0;

/** Whether the survey saw nothing within the margin. */
export let isClear = false;

/** Whether no points of the shapes can be nearer than this, to judge by the survey. */
export function rulesOutGap(gap: f64): bool {
  return gap <= leastGap && leastGap > scene.slack && !isBuried && !hasLostRegion;
}

function has(verdict: Verdict): bool {
  return (verdicts & (1 << verdict)) != 0;
}

function survey(pair: NearPair): Verdict {
  const sifted = sift(pair.a, pair.b, cutoff.distance);
  pair.isApart = sifted == Sifted.GhostApart;
  if (sifted == Sifted.OutOfReach) {
    pair.isApart = true;
    return Verdict.Settled;
  }
  if (sifted == Sifted.GhostCrossing) leastGap = min(leastGap, 0);
  if (sifted != Sifted.Unknown) return Verdict.Doubtful;
  const verdict = surveyPair(pair.a, pair.b);
  pair.isApart = surveyedGap > scene.slack && surveyedGap != Infinity;
  leastGap = min(leastGap, surveyedGap);
  return verdict;
}

function settle(pair: NearPair): void {
  verdicts |= 1 << settlePair(pair.a, pair.b, pair.isApart, pass == Pass.Found);
}

/** Takes the pairs that were listed since the last call through this pass. */
function catchUp(): void {
  for (; doneCount < pairCount && takeStep(); doneCount++) {
    const pair = pairs.at(doneCount);
    if (pass == Pass.Survey) {
      const verdict = survey(pair);
      pair.isSettled = verdict == Verdict.Settled;
      verdicts |= 1 << verdict;
    } else {
      pair.isSettled = pair.isApart = false;
      settle(pair);
    }
  }
  if (hasTimedOut) cutoff.stop();
}

function clearPairs(): void {
  pairCount = doneCount = 0;
  clearPieces();
}

function listPair(a: Convex, b: Convex): void {
  if (pairCount == MOST_PAIRS || !hasRoomForPair()) {
    catchUp();
    clearPairs();
    listedLimit = -1;
  }
  const pair = pairs.at(pairCount++);
  pair.a = keepPiece(a, childA, 0);
  pair.b = keepPiece(b, childB, 1);
}

/** Less than the length of a typical edge. */
function grainOf(mesh: PosedShape): f64 {
  return radiusOf(mesh) / sqrt(<f64>mesh.mesh.triangleCount);
}

function visitChildren(a: PosedShape, b: PosedShape): void {
  const limit = cutoff.distance;
  // The pairs within a distance of many edges are too many, and those nearest support well enough.
  if (a.isMesh && b.isMesh) {
    hasMeshPair = true;
    cutoff.distance = min(limit, scene.margin + scene.slack + max(grainOf(a), grainOf(b)));
  }
  childA = a;
  childB = b;
  startChildPair();
  forEachPiecePair(a, b, listPair);
  catchUp();
  if (cutoff.isStopped) return;
  cutoff.distance = limit;
  if (pass == Pass.Survey && !isBuried) isBuried = liesInside(a, b);
}

/** A triangle that has sunk through a face is as far from it as it is deep. */
function sunkDepth(): f64 {
  let depth: f64 = 0;
  for (let i = 0; i < regionCount && hasMeshPair; i++)
    depth = max(depth, regionAt(i).deepest.depth);
  return depth;
}

function run(next: Pass): void {
  pass = next;
  verdicts = 0;
  cutoff.distance = max(scene.margin + scene.lift.length(), sunkDepth()) + scene.slack;
  if (pass == Pass.Survey || cutoff.distance > listedLimit) {
    clearPairs();
    listedLimit = cutoff.distance;
    forEachChildPair(scene.a, scene.b, visitChildren);
  } else {
    for (let i = 0; i < pairCount && takeStep(); i++) {
      if (hasLostRegion || !pairs.at(i).isSettled) settle(pairs.at(i));
    }
  }
  const before = regionCount;
  dropGapsFromBehind(scene.slack);
  if (regionCount < before) hasLostRegion = true;
}

/** Doubtful when the regions do not account for all of the overlap. */
export function gatherRegions(): Verdict {
  clearRegions();
  hasMeshPair = hasLostRegion = false;
  isBuried = false;
  leastGap = Infinity;
  forgetExposures();
  run(Pass.Survey);
  isClear = leastGap == Infinity && verdicts <= 1 << Verdict.Settled && !isBuried && !hasTimedOut;
  if (has(Verdict.Endless)) return Verdict.Endless;
  if (isBuried) return Verdict.Doubtful;
  if ((has(Verdict.Doubtful) || sunkDepth() > scene.margin + scene.slack) && !hasTimedOut) {
    run(Pass.Found);
    if (has(Verdict.Founded) && !hasTimedOut) run(Pass.Settle);
  }
  return has(Verdict.Doubtful) ? Verdict.Doubtful : Verdict.Settled;
}
