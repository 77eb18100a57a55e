// Runs Pinocchio and Coal for the benchmark and times its own loops, so the pipe costs it nothing.
#include <algorithm>
#include <pinocchio/collision/collision.hpp>
#include <pinocchio/collision/distance.hpp>
#include <pinocchio/parsers/urdf.hpp>
#include <set>
#include <sstream>

#include "../native/serve.h"

namespace {

using Eigen::Vector3d;
using Eigen::VectorXd;

// Never freed: their destructors take long to compile.
pinocchio::Model* model;
pinocchio::Data* data;
pinocchio::GeometryModel* shapes;
pinocchio::GeometryData* placed;

// Pinocchio's joint for each of a configuration's values.
std::vector<pinocchio::JointIndex> joints;
std::vector<VectorXd> configurations;
Numbers answers;

struct Box {
  Vector3d centre, half;
};
std::vector<Box> localBoxes, boxes;
std::vector<std::pair<double, std::size_t>> pairsByGap;

std::istringstream textOf(const Numbers& bytes) {
  std::string text;
  for (double byte : bytes) text.push_back(static_cast<unsigned char>(byte));
  return std::istringstream(text);
}

// In: a URDF's bytes.
Numbers setRobot(const Numbers& in) {
  const std::istringstream urdf = textOf(in);
  model = new pinocchio::Model;
  pinocchio::urdf::buildModelFromXML(urdf.str(), *model, /*verbose=*/false, /*mimic=*/true);
  data = new pinocchio::Data(*model);
  shapes = new pinocchio::GeometryModel;
  pinocchio::urdf::buildGeom(*model, urdf, pinocchio::COLLISION, *shapes);
  localBoxes.clear();
  for (const auto& object : shapes->geometryObjects) {
    object.geometry->computeLocalAABB();
    const auto& box = object.geometry->aabb_local;
    localBoxes.push_back({box.center(), (box.max_ - box.min_) / 2});
  }
  boxes = localBoxes;
  return {};
}

// In: the bytes of joints' names, one to a line.
Numbers setJoints(const Numbers& in) {
  std::istringstream lines = textOf(in);
  joints.clear();
  for (std::string name; std::getline(lines, name);) joints.push_back(model->getJointId(name));
  return {};
}

// In: the bytes of links' names, one to a line and two to a pair.
Numbers setPairs(const Numbers& in) {
  std::istringstream lines = textOf(in);
  std::set<std::pair<std::string, std::string>> wanted;
  for (std::string a, b; std::getline(lines, a) && std::getline(lines, b);) {
    wanted.insert({{a, b}, {b, a}});
  }
  const auto linkOf = [](std::size_t shape) {
    return model->frames[shapes->geometryObjects[shape].parentFrame].name;
  };
  // In the order of addAllCollisionPairs.
  for (std::size_t a = 0; a < shapes->ngeoms; a++) {
    for (std::size_t b = a + 1; b < shapes->ngeoms; b++) {
      if (wanted.count({linkOf(a), linkOf(b)})) shapes->addCollisionPair({a, b});
    }
  }
  placed = new pinocchio::GeometryData(*shapes);
  return {};
}

// In: configurations end to end.
Numbers setConfigurations(const Numbers& in) {
  configurations.clear();
  for (auto value = in.begin(); value != in.end();) {
    VectorXd& q = configurations.emplace_back(model->nq);
    for (auto joint : joints) {
      const int at = model->idx_qs.at(joint);
      // A continuous joint is a cosine and a sine.
      const bool isContinuous = model->nqs[joint] == 2;
      q[at] = isContinuous ? std::cos(*value) : *value;
      if (isContinuous) q[at + 1] = std::sin(*value);
      value++;
    }
  }
  answers.resize(configurations.size());
  return {};
}

void placeBoxes(const VectorXd& q) {
  pinocchio::updateGeometryPlacements(*model, *data, *shapes, *placed, q);
  for (std::size_t i = 0; i < boxes.size(); i++) {
    const auto& pose = placed->oMg[i];
    boxes[i].centre = pose.rotation() * localBoxes[i].centre + pose.translation();
    boxes[i].half = pose.rotation().cwiseAbs() * localBoxes[i].half;
  }
}

// Between a pair's boxes, along each axis.
inline Vector3d gapsOf(std::size_t pair) {
  const Box& a = boxes[shapes->collisionPairs[pair].first];
  const Box& b = boxes[shapes->collisionPairs[pair].second];
  return (a.centre - b.centre).cwiseAbs() - a.half - b.half;
}

double collides(const VectorXd& q) {
  return pinocchio::computeCollisions(*model, *data, *shapes, *placed, q, /*stopAtFirst=*/true);
}

double collidesCulled(const VectorXd& q) {
  placeBoxes(q);
  for (std::size_t pair = 0, count = shapes->collisionPairs.size(); pair < count; pair++) {
    if (gapsOf(pair).maxCoeff() > 0) continue;
    if (pinocchio::computeCollision(*shapes, *placed, pair)) return 1;
  }
  return 0;
}

double distance(const VectorXd& q) {
  const std::size_t nearest = pinocchio::computeDistances(*model, *data, *shapes, *placed, q);
  return placed->distanceResults[nearest].min_distance;
}

double distanceCulled(const VectorXd& q) {
  placeBoxes(q);
  pairsByGap.clear();
  for (std::size_t pair = 0; pair < shapes->collisionPairs.size(); pair++) {
    pairsByGap.emplace_back(gapsOf(pair).cwiseMax(0.0).norm(), pair);
  }
  std::sort(pairsByGap.begin(), pairsByGap.end());
  double least = INFINITY;
  for (const auto& [gap, pair] : pairsByGap) {
    if (gap >= least) break;
    least = std::min(least, pinocchio::computeDistance(*shapes, *placed, pair).min_distance);
  }
  return least;
}

const std::vector CALLS = {collides, collidesCulled, distance, distanceCulled};

// In: the index of a call. Out: its answer for each configuration.
Numbers listAnswers(const Numbers& in) {
  std::transform(configurations.begin(), configurations.end(), answers.begin(), CALLS.at(in.at(0)));
  return answers;
}

// In: the index of a call, and the number of passes. Out: milliseconds.
Numbers timeCall(const Numbers& in) {
  const auto call = CALLS.at(in.at(0));
  const auto start = Clock::now();
  for (int pass = 0; pass < in.at(1); pass++) {
    std::transform(configurations.begin(), configurations.end(), answers.begin(), call);
  }
  return {millisecondsSince(start)};
}

}  // namespace

int main() {
  return serve({{"set-robot", setRobot},
                {"set-joints", setJoints},
                {"set-pairs", setPairs},
                {"set-configurations", setConfigurations},
                {"time", timeCall},
                {"list", listAnswers}});
}
