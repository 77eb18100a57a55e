// Runs FCL for the benchmark and times its own loops, so that the pipe costs it nothing.

// Octrees are not used, and would need another library.
#include <fcl/config.h>
#undef FCL_HAVE_OCTOMAP
#define FCL_HAVE_OCTOMAP 0

#include <fcl/geometry/bvh/BVH_model.h>
#include <fcl/narrowphase/detail/traversal/collision/mesh_collision_traversal_node.h>
#include <fcl/narrowphase/detail/traversal/collision_node.h>
#include <fcl/narrowphase/detail/traversal/distance/mesh_distance_traversal_node.h>

#include <limits>
#include <memory>
#include <vector>

#include "../native/serve.h"
#include "broad-phase.h"
#include "inlined.h"

namespace {

using Model = fcl::BVHModel<fcl::OBBRSSd>;

std::vector<std::unique_ptr<Model>> models;

// What the query commands run on.
struct {
  const Model* a;
  const Model* b;
  std::vector<fcl::Transform3d> posesA, posesB;
} workload;

// In: vertex count, coordinates, indices. Out: the model's id and its bytes.
Numbers addMesh(const Numbers& in) {
  std::vector<fcl::Vector3d> vertices;
  std::vector<fcl::Triangle> triangles;
  std::size_t at = 1;
  for (; vertices.size() < in.at(0); at += 3) vertices.emplace_back(&in.at(at));
  for (; at < in.size(); at += 3) triangles.emplace_back(in[at], in.at(at + 1), in.at(at + 2));

  Model& model = *models.emplace_back(std::make_unique<Model>());
  model.beginModel(triangles.size(), vertices.size());
  model.addSubModel(vertices, triangles);
  if (model.endModel() != fcl::BVH_OK) throw std::runtime_error("could not build the model");

  const std::size_t bytes = model.getNumBVs() * sizeof(fcl::BVNode<fcl::OBBRSSd>) +
                            triangles.size() * (sizeof(fcl::Triangle) + sizeof(unsigned)) +
                            vertices.size() * sizeof(fcl::Vector3d);
  return {double(models.size() - 1), double(bytes)};
}

// In: two model ids, then A's and B's column-major matrix for each pose.
Numbers setWorkload(const Numbers& in) {
  workload = {models.at(in.at(0)).get(), models.at(in.at(1)).get(), {}, {}};
  for (std::size_t at = 2; at + 32 <= in.size(); at += 32) {
    workload.posesA.emplace_back(Eigen::Matrix4d(&in[at]));
    workload.posesB.emplace_back(Eigen::Matrix4d(&in[at + 16]));
  }
  return {};
}

// What fcl::collide does for two of these models, less its solver set-up and table look-up.
void collide(std::size_t pose, const fcl::CollisionRequestd& request,
             fcl::CollisionResultd& result) {
  result.clear();
  fcl::detail::MeshCollisionTraversalNodeOBBRSS<double> node;
  fcl::detail::initialize(node, *workload.a, workload.posesA[pose], *workload.b,
                          workload.posesB[pose], request, result);
  fcl::detail::collide(&node);
}

// Out: milliseconds for `passes` passes over the poses, and the sum of what `query` returned.
template <typename Query>
Numbers timePasses(int passes, Query query) {
  double total = 0;
  const auto start = Clock::now();
  for (int pass = 0; pass < passes; pass++) {
    for (std::size_t pose = 0; pose < workload.posesA.size(); pose++) total += query(pose);
  }
  return {millisecondsSince(start), total};
}

// Triangle indices only: no contact points, normals or depths.
fcl::CollisionRequestd requestFor(double maxPairs) {
  const std::size_t all = std::numeric_limits<std::size_t>::max();
  return fcl::CollisionRequestd(std::isinf(maxPairs) ? all : std::size_t(maxPairs), false);
}

// In: the most pairs to find for a pose, and the number of passes.
Numbers timeCollide(const Numbers& in) {
  const auto request = requestFor(in.at(0));
  fcl::CollisionResultd result;
  return timePasses(in.at(1), [&](std::size_t pose) {
    collide(pose, request, result);
    return result.numContacts();
  });
}

// In: the most pairs to find for a pose. Out, for each pose: a count, then that many pairs.
Numbers listCollide(const Numbers& in) {
  const auto request = requestFor(in.at(0));
  fcl::CollisionResultd result;
  Numbers out;
  for (std::size_t pose = 0; pose < workload.posesA.size(); pose++) {
    collide(pose, request, result);
    out.push_back(result.numContacts());
    for (std::size_t i = 0; i < result.numContacts(); i++) {
      out.push_back(result.getContact(i).b1);
      out.push_back(result.getContact(i).b2);
    }
  }
  return out;
}

// What fcl::distance does for two of these models, less its solver set-up and table look-up.
double distance(std::size_t pose) {
  const fcl::DistanceRequestd request(true);
  fcl::DistanceResultd result;
  fcl::detail::MeshDistanceTraversalNodeOBBRSS<double> node;
  fcl::detail::initialize(node, *workload.a, workload.posesA[pose], *workload.b,
                          workload.posesB[pose], request, result);
  fcl::detail::distance(&node);
  return result.min_distance;
}

// In: the number of passes.
Numbers timeDistance(const Numbers& in) { return timePasses(in.at(0), distance); }

// Out: each pose's distance.
Numbers listDistance(const Numbers&) {
  Numbers out;
  for (std::size_t pose = 0; pose < workload.posesA.size(); pose++) out.push_back(distance(pose));
  return out;
}

const Commands COMMANDS = {
    {"add-mesh", addMesh},
    {"set-workload", setWorkload},
    {"set-moving-boxes", broad_phase::setScene},
    {"time-broad-phase", broad_phase::timeFrames},
    {"time-collide", timeCollide},
    {"list-collide", listCollide},
    {"time-distance", timeDistance},
    {"list-distance", listDistance},
};

}  // namespace

int main() { return serve(COMMANDS); }
