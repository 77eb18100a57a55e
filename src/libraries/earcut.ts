export { default as earcut } from 'earcut';
