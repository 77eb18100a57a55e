// A nebula, a low sun and a ringed planet, all at infinity.
import {
  AdditiveBlending,
  BackSide,
  BufferAttribute,
  BufferGeometry,
  Group,
  Mesh,
  Points,
  PointsMaterial,
  ShaderMaterial,
  SphereGeometry,
  Vector3,
} from 'three';
import { Random } from '../rules/random.js';
import type { Palette } from './palette.js';
import { GLOW, NOISE } from './textures.js';

const RADIUS = 500;
const PLANET = new Vector3(0.5, -0.25, -1).normalize();
const PLANET_SIZE = 0.17;
export const SUN = new Vector3(-0.47, 0.06, -1).normalize();

const vertexShader = /* glsl */ `
  varying vec3 ray;
  void main() {
    ray = position;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`;

const fragmentShader = /* glsl */ `
  uniform vec3 deep, cloud, sun, toSun, toPlanet;
  uniform sampler2D noise;
  varying vec3 ray;
  const float SIZE = ${PLANET_SIZE};

  vec3 blot(vec2 p) {
    vec2 f = fract(p);
    return texture2D(noise, (floor(p) + f * f * (3.0 - 2.0 * f) + 0.5) / 64.0).rgb;
  }

  void main() {
    vec3 d = normalize(ray);
    vec2 p = d.xy / (1.2 - d.z);
    vec3 broad = blot(p * 6.0 + 9.0);
    p += 0.1 * broad.gb;
    float mist = 0.45 * broad.r + 0.3 * blot(p * 20.0).r + 0.17 * blot(p * 48.0).g + 0.08 * blot(p * 110.0).b;
    float across = d.y + 0.42 * d.x;
    float band = exp(-11.0 * across * across);
    float away = distance(d, toSun);
    vec3 colour = deep + cloud * (0.04 + band * 2.0 * mist * mist * mist);
    colour += sun * (0.9 * exp(-7.0 * away) * (0.15 + mist * mist) + 1.4 * exp(-30.0 * away));
    colour += 2.0 * exp(-4000.0 * away * away);

    float along = dot(d, toPlanet);
    float miss = length(d * along - toPlanet);
    float front = along - sqrt(max(0.0, SIZE * SIZE - miss * miss));
    float disc = smoothstep(SIZE, SIZE - 0.003, miss) * step(0.0, along);
    vec3 pole = normalize(vec3(-0.38, 1.0, -0.22));
    vec3 normal = normalize(d * front - toPlanet);
    float lit = smoothstep(-0.2, 0.9, dot(normal, normalize(toSun + vec3(-0.5, 0.3, 0.8))));
    float stripes = blot(vec2(dot(normal, pole) * 16.0 + mist, 3.0)).r;
    colour = mix(colour, 0.7 * deep + 0.05 * cloud + lit * mix(cloud, 0.6 * sun, 0.2 + 0.5 * stripes), disc);
    colour += mix(cloud, sun, 0.5) * lit * exp(-90.0 * abs(miss - SIZE)) * 0.6;

    float reach = dot(toPlanet, pole) / dot(d, pole);
    float orbit = length(d * reach - toPlanet) / SIZE;
    float ring = smoothstep(1.3, 1.36, orbit) * smoothstep(2.05, 1.9, orbit) * step(0.0, reach);
    ring *= (1.0 - disc * step(front, reach)) * (0.2 + 0.5 * blot(vec2(orbit * 22.0, 7.0)).g);
    gl_FragColor = vec4(mix(colour, mix(cloud, sun, 0.4) * 0.55, ring), 1.0);
    #include <colorspace_fragment>
  }`;

function stars(): Points {
  const random = new Random(3);
  const directions = Array.from({ length: 4000 }, () => random.direction()).filter(
    (direction) => direction.z < 0 && direction.angleTo(PLANET) > Math.asin(PLANET_SIZE),
  );
  const shades = directions.flatMap(() => {
    const shade = 0.1 + random.between(0, 1) ** 4;
    return [shade, shade, 1.2 * shade];
  });
  const geometry = new BufferGeometry().setFromPoints(
    directions.map((direction) => direction.multiplyScalar(0.9 * RADIUS)),
  );
  geometry.setAttribute('color', new BufferAttribute(new Float32Array(shades), 3));
  const material = new PointsMaterial({
    map: GLOW,
    size: 5,
    sizeAttenuation: false,
    vertexColors: true,
    blending: AdditiveBlending,
    transparent: true,
    depthWrite: false,
    fog: false,
  });
  return Object.assign(new Points(geometry, material), { renderOrder: -1 });
}

/** Keep it centred on the camera. */
export function createSky({ deep, cloud, sun }: Palette): Group {
  const values = { deep, cloud, sun, toSun: SUN, toPlanet: PLANET, noise: NOISE };
  const uniforms = Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, { value }]),
  );
  const material = new ShaderMaterial({
    uniforms,
    vertexShader,
    fragmentShader,
    side: BackSide,
    depthWrite: false,
  });
  return new Group().add(new Mesh(new SphereGeometry(RADIUS, 16, 12), material), stars());
}
