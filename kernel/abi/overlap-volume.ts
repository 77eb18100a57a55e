// What `overlapVolume` asks of a mesh's tree.
export { listTrianglesInSlabs, Slab } from '../queries/overlap-volume/triangles-in-slabs';
