export { zipSync, type Zippable } from 'fflate';
