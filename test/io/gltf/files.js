import { Document, NodeIO } from '@gltf-transform/core';
import {
  ALL_EXTENSIONS,
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
} from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer';

const COMPONENT_TYPES = {
  Int8Array: 5120,
  Uint8Array: 5121,
  Int16Array: 5122,
  Uint16Array: 5123,
  Uint32Array: 5125,
  Float32Array: 5126,
};
const WIDTHS = { SCALAR: 1, VEC3: 3, VEC4: 4, MAT4: 16 };

export const TRIANGLE = [
  [0, 0, 0],
  [1, 0, 0],
  [0, 2, 0],
];

/** A glTF of one triangle, whose JSON a test edits freely. */
export class GltfFile {
  binary = Buffer.alloc(0);
  json = { asset: { version: '2.0' }, bufferViews: [], accessors: [], nodes: [{ mesh: 0 }] };

  constructor() {
    this.primitive = {
      attributes: { POSITION: this.floats(TRIANGLE) },
      indices: this.accessor(Uint16Array.of(0, 1, 2), 'SCALAR'),
    };
    this.json.meshes = [{ primitives: [this.primitive] }];
  }

  view(array, more) {
    const view = {
      buffer: 0,
      byteOffset: this.binary.length,
      byteLength: array.byteLength,
      ...more,
    };
    this.binary = Buffer.concat([
      this.binary,
      new Uint8Array(array.buffer),
      Buffer.alloc(-array.byteLength & 3),
    ]);
    return this.json.bufferViews.push(view) - 1;
  }

  accessor(array, type, more) {
    const componentType = COMPONENT_TYPES[array.constructor.name];
    const accessor = {
      bufferView: this.view(array),
      componentType,
      type,
      count: array.length / WIDTHS[type],
    };
    return this.json.accessors.push({ ...accessor, ...more }) - 1;
  }

  floats(rows, type = 'VEC3') {
    return this.accessor(Float32Array.from(rows.flat()), type);
  }

  text(uri = `data:application/octet-stream;base64,${this.binary.toString('base64')}`) {
    return JSON.stringify(
      { buffers: [{ uri, byteLength: this.binary.length }], ...this.json },
      null,
      1,
    );
  }

  glb() {
    const text = JSON.stringify({ buffers: [{ byteLength: this.binary.length }], ...this.json });
    const json = Buffer.from(text + ' '.repeat(-Buffer.byteLength(text) & 3));
    const words = (...values) => new Uint8Array(Uint32Array.from(values).buffer);
    return Buffer.concat([
      Buffer.from('glTF'),
      words(2, 28 + json.length + this.binary.length, json.length, 0x4e4f534a),
      json,
      words(this.binary.length, 0x004e4942),
      this.binary,
    ]);
  }
}

/** The triangle, with a use of each feature that reads numbers from the file. */
export function featureFile() {
  const file = new GltfFile();
  const { json, primitive } = file;
  json.accessors[0].sparse = {
    count: 1,
    indices: { bufferView: file.view(Uint8Array.of(1)), componentType: 5121 },
    values: { bufferView: file.view(Float32Array.of(3, 0, 0)) },
  };
  primitive.targets = [{ POSITION: file.floats(TRIANGLE) }];
  primitive.attributes.JOINTS_0 = file.accessor(new Uint8Array(12), 'VEC4');
  primitive.attributes.WEIGHTS_0 = file.accessor(new Uint8Array(12).fill(64), 'VEC4', {
    normalized: true,
  });
  json.meshes[0].primitives.push({ ...primitive, mode: 5 });
  const matrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 2, 3, 1];
  json.skins = [{ joints: [1], inverseBindMatrices: file.floats([matrix], 'MAT4') }];
  const attributes = {
    TRANSLATION: file.floats(TRIANGLE),
    ROTATION: file.floats(
      TRIANGLE.map((p) => [...p, 1]),
      'VEC4',
    ),
  };
  json.nodes = [
    { name: 'top', children: [1, 2], matrix },
    {
      mesh: 0,
      rotation: [0, 1, 0, 0],
      scale: [1, 2, 3],
      extensions: { EXT_mesh_gpu_instancing: { attributes } },
    },
    { mesh: 0, skin: 0, weights: [0.5], translation: [1, 2, 3] },
  ];
  Object.assign(json, {
    scene: 0,
    scenes: [{ nodes: [0] }],
    extensionsRequired: ['KHR_mesh_quantization'],
  });
  return file;
}

/** A GLB that glTF-Transform has compressed with 'draco' or 'meshopt'. */
export async function compressedGlb({ positions, indices }, codec) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (array, type) =>
    document.createAccessor().setArray(array).setType(type).setBuffer(buffer);
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor(Float32Array.from(positions), 'VEC3'))
    .setIndices(accessor(Uint32Array.from(indices), 'SCALAR'));
  document
    .createScene()
    .addChild(document.createNode(codec).setMesh(document.createMesh().addPrimitive(primitive)));
  document
    .createExtension(codec === 'draco' ? KHRDracoMeshCompression : EXTMeshoptCompression)
    .setRequired(true);
  await MeshoptEncoder.ready;
  const io = new NodeIO().registerExtensions(ALL_EXTENSIONS).registerDependencies({
    'draco3d.encoder': await draco.createEncoderModule(),
    'meshopt.encoder': MeshoptEncoder,
  });
  return Buffer.from(await io.writeBinary(document));
}
