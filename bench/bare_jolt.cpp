#include "bare_jolt.h"

#include <memory>

#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include "physics/jolt.h"

namespace tickwork::bench {
namespace {

constexpr float kTick = 1.0F / 60;

struct JoltScene {
    static constexpr JPH::ObjectLayer kStill = 0;
    static constexpr JPH::ObjectLayer kMoving = 1;

    explicit JoltScene(int threads) : jobs(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, threads - 1) {
        trees.MapObjectToBroadPhaseLayer(kMoving, JPH::BroadPhaseLayer(1));
        system.Init(65'536, 0, 4 * 65'536, 65'536, trees, every_tree, every_pair);
        Add({new JPH::BoxShape({kFloorSize / 2, 0.5F, kFloorSize / 2}), JPH::RVec3(0, -0.5F, 0), JPH::Quat::sIdentity(),
             JPH::EMotionType::Static, kStill});
    }

    void Add(JPH::BodyCreationSettings settings) {
        settings.mFriction = 0.5F;
        settings.mAllowSleeping = false;
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        settings.mMassPropertiesOverride.mMass = 1;
        system.GetBodyInterface().CreateAndAddBody(settings, JPH::EActivation::Activate);
    }

    void Tick() { system.Update(kTick, 1, &memory, &jobs); }

    JPH::BroadPhaseLayerInterfaceTable trees{2, 2};
    JPH::ObjectVsBroadPhaseLayerFilter every_tree;
    JPH::ObjectLayerPairFilter every_pair;
    JPH::TempAllocatorImpl memory{std::size_t{80} << 20U};
    JPH::JobSystemThreadPool jobs;
    JPH::PhysicsSystem system;
    std::vector<JPH::Ref<JPH::CharacterVirtual>> walkers;
    std::int64_t ticks = 0;
};

std::shared_ptr<JoltScene> NewJoltScene(int threads) {
    physics::StartJolt();
    return std::make_shared<JoltScene>(threads);
}

}  // namespace

Step BareJoltPile(const std::vector<vec3>& positions, int threads) {
    const auto scene = NewJoltScene(threads);
    const JPH::RefConst<JPH::Shape> cube = new JPH::BoxShape(JPH::Vec3::sReplicate(0.5F));
    for (const vec3 position : positions)
        scene->Add(
            {cube, physics::ToJolt(position), JPH::Quat::sIdentity(), JPH::EMotionType::Dynamic, JoltScene::kMoving});
    scene->system.OptimizeBroadPhase();
    return [scene] { scene->Tick(); };
}

Step BareJoltWalkers(const std::vector<vec3>& positions) {
    const auto scene = NewJoltScene(1);
    JPH::CharacterVirtualSettings settings;
    settings.mShape = settings.mInnerBodyShape =
        new JPH::RotatedTranslatedShape({0, 0.9F, 0}, JPH::Quat::sIdentity(), new JPH::CapsuleShape(0.6F, 0.3F));
    settings.mInnerBodyLayer = JoltScene::kMoving;
    settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), -0.3F);
    for (const vec3 position : positions) {
        scene->walkers.emplace_back(
            new JPH::CharacterVirtual(&settings, physics::ToJolt(position), JPH::Quat::sIdentity(), &scene->system));
    }
    scene->system.OptimizeBroadPhase();
    return [scene] {
        const JPH::Vec3 pace = physics::ToJolt(PaceAt(scene->ticks++));
        const JPH::Vec3 gravity = scene->system.GetGravity();
        for (const JPH::Ref<JPH::CharacterVirtual>& walker : scene->walkers) {
            walker->SetLinearVelocity(walker->IsSupported() ? pace : pace + gravity * kTick);
            walker->ExtendedUpdate(kTick, gravity, {}, {}, {}, {}, {}, scene->memory);
        }
        scene->Tick();
    };
}

}  // namespace tickwork::bench
