#include "tests/bench/rivals.h"

#include <btBulletCollisionCommon.h>

#include <algorithm>

namespace fellwalk::bench {
namespace {

btVector3 toBullet(const glm::vec3& point)
{
    return {point.x, point.y, point.z};
}

}  // namespace

EmbreeScene::EmbreeScene(std::span<const glm::dvec3> vertices, std::span<const FaceIndices> faces)
    : m_device(rtcNewDevice(nullptr)), m_geometry(rtcNewGeometry(m_device, RTC_GEOMETRY_TYPE_TRIANGLE))
{
    void* positions = rtcSetNewGeometryBuffer(m_geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                              sizeof(glm::vec3), vertices.size());
    void* indices = rtcSetNewGeometryBuffer(m_geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, sizeof(FaceIndices),
                                            faces.size());
    std::copy(vertices.begin(), vertices.end(), static_cast<glm::vec3*>(positions));
    std::copy(faces.begin(), faces.end(), static_cast<FaceIndices*>(indices));
    rtcCommitGeometry(m_geometry);
}

EmbreeScene::~EmbreeScene()
{
    if (m_scene != nullptr) {
        rtcReleaseScene(m_scene);
    }
    rtcReleaseGeometry(m_geometry);
    rtcReleaseDevice(m_device);
}

void EmbreeScene::build()
{
    m_scene = rtcNewScene(m_device);
    rtcSetSceneFlags(m_scene, RTC_SCENE_FLAG_ROBUST);
    rtcAttachGeometry(m_scene, m_geometry);
    rtcCommitScene(m_scene);
}

double EmbreeScene::raycast(const Segment& segment) const
{
    const glm::vec3 from(segment.from);
    const glm::vec3 span(segment.span());
    RTCRayHit query{{from.x, from.y, from.z, 0.0F, span.x, span.y, span.z, 0.0F, 1.0F, ~0U, 0, 0}, {}};
    query.hit.geomID = RTC_INVALID_GEOMETRY_ID;

#if RTC_VERSION_MAJOR >= 4
    rtcIntersect1(m_scene, &query);
#else
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(m_scene, &context, &query);
#endif
    return query.ray.tfar;
}

struct BulletWorld::Parts {
    btTriangleMesh triangles;
    std::unique_ptr<btBvhTriangleMeshShape> shape;
    btCollisionObject ground;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btCollisionWorld world{&dispatcher, &broadphase, &configuration};
};

BulletWorld::BulletWorld(std::span<const glm::dvec3> vertices, std::span<const FaceIndices> faces)
    : m_parts(std::make_unique<Parts>())
{
    for (const glm::dvec3& vertex : vertices) {
        m_parts->triangles.findOrAddVertex(toBullet(vertex), false);
    }
    for (const FaceIndices& face : faces) {
        m_parts->triangles.addTriangleIndices(static_cast<int>(face[0]), static_cast<int>(face[1]),
                                              static_cast<int>(face[2]));
    }
    m_parts->shape = std::make_unique<btBvhTriangleMeshShape>(&m_parts->triangles, true);
    m_parts->ground.setCollisionShape(m_parts->shape.get());
    m_parts->world.addCollisionObject(&m_parts->ground);
}

BulletWorld::~BulletWorld() = default;

double BulletWorld::sweep(const Sphere& sphere, const glm::dvec3& move) const
{
    const btSphereShape shape(static_cast<float>(sphere.radius));
    const btTransform from(btQuaternion::getIdentity(), toBullet(sphere.centre));
    const btTransform to(btQuaternion::getIdentity(), toBullet(sphere.centre + move));

    btCollisionWorld::ClosestConvexResultCallback result(from.getOrigin(), to.getOrigin());
    m_parts->world.convexSweepTest(&shape, from, to, result);
    return result.m_closestHitFraction;
}

}  // namespace fellwalk::bench
