#pragma once

#include "core/query/sweep.h"
#include "core/terrain/bvh.h"

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <memory>
#include <span>
#include <vector>

// The same questions put to Embree and to Bullet. Each answers with a fraction of the path, or 1 for no hit.

namespace fellwalk::bench {

class EmbreeScene {
public:
    EmbreeScene(std::span<const glm::dvec3> vertices, std::span<const FaceIndices> faces);
    EmbreeScene(const EmbreeScene&) = delete;
    EmbreeScene& operator=(const EmbreeScene&) = delete;
    ~EmbreeScene();

    /// In robust mode, at the default quality, on every core.
    void build();

    [[nodiscard]] double raycast(const Segment& segment) const;

private:
    RTCDevice m_device;
    RTCGeometry m_geometry;
    RTCScene m_scene = nullptr;
};

class BulletWorld {
public:
    BulletWorld(std::span<const glm::dvec3> vertices, std::span<const FaceIndices> faces);
    ~BulletWorld();

    [[nodiscard]] double sweep(const Sphere& sphere, const glm::dvec3& move) const;

private:
    struct Parts;

    std::unique_ptr<Parts> m_parts;
};

}  // namespace fellwalk::bench
