// Runs Embree for the benchmark and times its own loops, so that the pipe costs it nothing.
#include <embree3/rtcore.h>
#ifdef __SSE3__
#include <pmmintrin.h>
#endif

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "../native/serve.h"

namespace {

constexpr RTCBuildQuality QUALITIES[] = {RTC_BUILD_QUALITY_MEDIUM, RTC_BUILD_QUALITY_HIGH};
constexpr std::size_t STREAM_RAYS = 256;
constexpr std::size_t PACKET_RAYS = 16;

const RTCDevice device = rtcNewDevice("threads=1");

// The mesh, built at each quality.
std::vector<RTCScene> scenes;
std::vector<RTCRay> rays;
// For each ray, the multiple of its direction at which it hit.
std::vector<float> times;

// In: the number of coordinates, the coordinates, the indices.
Numbers setMesh(const Numbers& in) {
  for (RTCScene scene : scenes) rtcReleaseScene(scene);
  scenes.clear();
  const auto coordinates = in.begin() + 1;
  const auto indices = coordinates + std::size_t(in.at(0));
  for (RTCBuildQuality quality : QUALITIES) {
    RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    void* vertices = rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                             3 * sizeof(float), (indices - coordinates) / 3);
    void* triangles = rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                              3 * sizeof(unsigned), (in.end() - indices) / 3);
    std::copy(coordinates, indices, static_cast<float*>(vertices));
    std::copy(indices, in.end(), static_cast<unsigned*>(triangles));
    rtcSetGeometryBuildQuality(mesh, quality);
    rtcCommitGeometry(mesh);
    RTCScene scene = scenes.emplace_back(rtcNewScene(device));
    rtcSetSceneBuildQuality(scene, quality);
    rtcAttachGeometry(scene, mesh);
    rtcReleaseGeometry(mesh);
    rtcCommitScene(scene);
  }
  if (rtcGetDeviceError(device) != RTC_ERROR_NONE) throw std::runtime_error("could not build");
  return {};
}

// In: each ray's origin and direction.
Numbers setRays(const Numbers& in) {
  const std::vector<float> v(in.begin(), in.end());
  rays.clear();
  for (std::size_t at = 0; at + 6 <= v.size(); at += 6) {
    rays.push_back(
        {v[at], v[at + 1], v[at + 2], 0, v[at + 3], v[at + 4], v[at + 5], 0, INFINITY, ~0u, 0, 0});
  }
  times.resize(rays.size());
  return {};
}

void castSingly(RTCScene scene, RTCIntersectContext* context) {
  RTCRayHit query;
  for (std::size_t i = 0; i < rays.size(); i++) {
    query.ray = rays[i];
    query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    rtcIntersect1(scene, context, &query);
    times[i] = query.ray.tfar;
  }
}

void castStreams(RTCScene scene, RTCIntersectContext* context) {
  RTCRayHit stream[STREAM_RAYS];
  for (std::size_t start = 0; start < rays.size(); start += STREAM_RAYS) {
    const std::size_t count = std::min(STREAM_RAYS, rays.size() - start);
    for (std::size_t i = 0; i < count; i++) {
      stream[i].ray = rays[start + i];
      stream[i].hit.geomID = RTC_INVALID_GEOMETRY_ID;
    }
    rtcIntersect1M(scene, context, stream, count, sizeof(RTCRayHit));
    for (std::size_t i = 0; i < count; i++) times[start + i] = stream[i].ray.tfar;
  }
}

void castPackets(RTCScene scene, RTCIntersectContext* context) {
  RTCRayHit16 packet{};
  alignas(64) int valid[PACKET_RAYS];
  for (std::size_t start = 0; start < rays.size(); start += PACKET_RAYS) {
    const std::size_t count = std::min(PACKET_RAYS, rays.size() - start);
    for (std::size_t i = 0; i < PACKET_RAYS; i++) valid[i] = i < count ? -1 : 0;
    for (std::size_t i = 0; i < count; i++) {
      const RTCRay& ray = rays[start + i];
      packet.ray.org_x[i] = ray.org_x;
      packet.ray.org_y[i] = ray.org_y;
      packet.ray.org_z[i] = ray.org_z;
      packet.ray.dir_x[i] = ray.dir_x;
      packet.ray.dir_y[i] = ray.dir_y;
      packet.ray.dir_z[i] = ray.dir_z;
      packet.ray.tfar[i] = ray.tfar;
      packet.ray.mask[i] = ray.mask;
      packet.hit.geomID[i] = RTC_INVALID_GEOMETRY_ID;
    }
    rtcIntersect16(valid, scene, context, &packet);
    std::copy_n(packet.ray.tfar, count, &times[start]);
  }
}

const std::vector CALLS = {castSingly, castStreams, castPackets};

// In: the index of a quality, and that of a call.
void castAll(const Numbers& in) {
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  CALLS.at(in.at(1))(scenes.at(in.at(0)), &context);
}

// In: as castAll, then the number of passes. Out: milliseconds.
Numbers timeRays(const Numbers& in) {
  const auto start = Clock::now();
  for (int pass = 0; pass < in.at(2); pass++) castAll(in);
  return {millisecondsSince(start)};
}

// In: as castAll. Out: each ray's distance, or infinity.
Numbers listRays(const Numbers& in) {
  castAll(in);
  Numbers out;
  for (std::size_t i = 0; i < rays.size(); i++) {
    out.push_back(double(times[i]) * std::hypot(rays[i].dir_x, rays[i].dir_y, rays[i].dir_z));
  }
  return out;
}

}  // namespace

int main() {
#ifdef __SSE3__
  // Embree is meant to run with denormals flushed to zero.
  _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
  _MM_SET_DENORMALS_ZERO_MODE(_MM_DENORMALS_ZERO_ON);
#endif
  return serve(
      {{"set-mesh", setMesh}, {"set-rays", setRays}, {"time", timeRays}, {"list", listRays}});
}
