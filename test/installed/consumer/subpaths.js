export const LOADERS = {
  volumes: () => import('solidhit/volumes'),
  decompose: () => import('solidhit/decompose'),
  dynamics: () => import('solidhit/dynamics'),
  clash: () => import('solidhit/clash'),
  workers: () => import('solidhit/workers'),
  io: () => import('solidhit/io'),
  robot: () => import('solidhit/robot'),
  three: () => import('solidhit/three'),
};
