import {
  Color,
  CustomBlending,
  DoubleSide,
  GreaterDepth,
  MaxEquation,
  OneFactor,
  OneMinusDstAlphaFactor,
  ShaderMaterial,
  type ShaderMaterialParameters,
  type Texture,
  Vector3,
} from 'three';
import { PARTS_PER_ROW } from './part-table.js';

const VERTEX_SHADER = /* glsl */ `
  uniform highp sampler2D parts;
  uniform float reach;
  attribute float part;
  varying vec3 placed;
  varying vec3 seen;
  varying vec3 colour;

  vec4 entry(int column) {
    int index = int(part);
    return texelFetch(parts, ivec2(4 * (index % ${PARTS_PER_ROW}) + column, index / ${PARTS_PER_ROW}), 0);
  }

  void main() {
    vec4 local = vec4(position, 1.0);
    vec4 world = vec4(dot(entry(0), local), dot(entry(1), local), dot(entry(2), local), 1.0);
    vec4 view = modelViewMatrix * world;
    placed = world.xyz / reach;
    seen = view.xyz / reach;
    colour = entry(3).rgb;
    gl_Position = projectionMatrix * view;
  }`;

/** Normals come from the screen, so mirrored, sheared and inverted parts need no care. */
const LIT = /* glsl */ `
  vec3 normal = normalize(cross(normalize(dFdx(seen)), normalize(dFdy(seen))));
  vec3 key = normalize(vec3(-0.45, 0.65, 0.6));
  vec3 fill = normalize(vec3(0.8, -0.1, 0.45));
  float sky = 0.5 + 0.5 * dot(normal, mat3(viewMatrix) * up);
  vec3 light = mix(vec3(0.2, 0.2, 0.22), vec3(0.46, 0.47, 0.5), sky)
    + vec3(0.66, 0.64, 0.6) * max(dot(normal, key), 0.0)
    + vec3(0.14, 0.16, 0.19) * max(dot(normal, fill), 0.0);
  float gloss = pow(max(dot(normal, normalize(key - normalize(seen))), 0.0), 40.0);
  gl_FragColor = vec4(colour * light + 0.06 * gloss, opacity);`;

const STRIPED = /* glsl */ `
  ${LIT}
  if (fract((gl_FragCoord.x + gl_FragCoord.y) / 32.0) < 0.5) discard;`;

const INKED = /* glsl */ `
  gl_FragColor = vec4(0.1 * colour, opacity);`;

const TINTED = /* glsl */ `
  gl_FragColor = vec4(colour, opacity);`;

/** Ghosts fade with their distance from the chosen pair, in units of its reach. */
const GHOSTED = /* glsl */ `
  float alpha = opacity / (1.0 + 0.09 * dot(placed, placed));
  gl_FragColor = vec4(ghost, alpha);`;

/** Faces step back a little, so that their own edges show. */
const behindEdges = (steps: number): ShaderMaterialParameters => ({
  polygonOffset: true,
  polygonOffsetFactor: steps,
  polygonOffsetUnits: 2 * steps,
});

/** The strongest layer wins, so that a hundred ghosts are no denser than one. */
const UNSTACKED: ShaderMaterialParameters = {
  blending: CustomBlending,
  blendEquation: MaxEquation,
  depthTest: false,
};

const SEE_THROUGH: ShaderMaterialParameters = { depthWrite: false };

const BENEATH: ShaderMaterialParameters = {
  ...SEE_THROUGH,
  blending: CustomBlending,
  blendSrc: OneMinusDstAlphaFactor,
  blendDst: OneFactor,
};

export class Materials {
  readonly uniforms = {
    parts: { value: null as Texture | null },
    up: { value: new Vector3() },
    ghost: { value: new Color() },
    /** The radius of what the view is about. */
    reach: { value: 1 },
  };

  readonly faces = this.create(LIT, 1, behindEdges(1));
  readonly edges = this.create(INKED, 0.75, SEE_THROUGH);
  readonly ghostFaces = this.create(GHOSTED, 0.12, UNSTACKED);
  readonly ghostEdges = this.create(GHOSTED, 0.48, UNSTACKED);
  /** Glass shows its nearest layer only, and wins over faces that are flush with it. */
  readonly glassDepth = this.create(TINTED, 1, { ...behindEdges(0.5), colorWrite: false });
  readonly glass = this.create(LIT, 0.16, { ...behindEdges(0.5), ...SEE_THROUGH });
  /** Most of its colour goes beneath the other part, which would turn muddy under all of it. */
  readonly glassBody = this.create(LIT, 0.55, { ...behindEdges(0.5), ...BENEATH });
  readonly stripes = this.create(STRIPED, 1, behindEdges(0.5));
  readonly hiddenEdges = this.create(TINTED, 0.55, { ...SEE_THROUGH, depthFunc: GreaterDepth });

  /** All are marked transparent, so that `renderOrder` alone decides what is drawn when. */
  private create(
    body: string,
    opacity: number,
    settings: ShaderMaterialParameters,
  ): ShaderMaterial {
    return new ShaderMaterial({
      uniforms: { ...this.uniforms, opacity: { value: opacity } },
      vertexShader: VERTEX_SHADER,
      fragmentShader: /* glsl */ `
        uniform vec3 up;
        uniform vec3 ghost;
        uniform float opacity;
        varying vec3 placed;
        varying vec3 seen;
        varying vec3 colour;
        void main() {
          ${body}
          #include <colorspace_fragment>
          #include <premultiplied_alpha_fragment>
        }`,
      premultipliedAlpha: true,
      side: DoubleSide,
      forceSinglePass: true,
      transparent: true,
      ...settings,
    });
  }
}
