#include <cmath>

#include "bare_jolt.h"
#include "base/fail.h"
#include "nav/mesh_keeper.h"
#include "peers.h"
#include "rows.h"
#include "scenery.h"
#include "tickwork/standard/standard.h"

namespace tickwork::bench {
namespace {

/// A mover looks about only every few ticks, so a step is many.
constexpr int kTicksInStep = 12;

constexpr const char* kAgentScript = R"(
enum Mood { Patrol, Chase }

class Agent : Component {
    StateMachine@ machine;
    PathFinder@ finder;
    Entity quarry;
    float t = 0;

    void OnCreate() override {
        @finder = PathFinder::Of(entity);
        finder.AddStop(entity.position + vec3(2, 0, 0));
        finder.AddStop(entity.position - vec3(2, 0, 0));
        @machine = CreateStateMachine();
        machine.AddState("Patrol", Patrol);
        machine.AddState("Chase", Chase);
    }
    void State_Default_Update(float dt) { t += dt; }
    void State_Patrol_Enter() { finder.Patrol(); }
    void State_Patrol_Message(int id) {
        if (id != Msg::SoundHeard) return;
        quarry = machine.message.sender;
        machine.ChangeState(Chase);
    }
    void State_Chase_Enter() { State_Chase_TimerUp(0); }
    void State_Chase_TimerUp(int id) {
        finder.MoveTo(quarry.position);
        machine.StartTimer(0, 0.5);
        if (machine.time_in_state > 2) machine.ChangeState(Patrol);
    }
}

class Quarry : Component {
    void OnTick(float dt) override {
        entity.Rotate(quat::AngleAxis(30 * dt, vec3(0, 1, 0)));
        entity.Translate(entity.forward * 5 * dt);
        if ((world.tick + entity.id) % 20 == 0) audio.Play("step", entity.position, entity);
    }
})";

/// A square with 5 m between neighbours.
std::vector<vec3> Posts(int count) {
    const int side = static_cast<int>(std::ceil(std::sqrt(count)));
    std::vector<vec3> posts;
    for (int i = 0; i < count; ++i) posts.push_back(vec3((i % side) - (side / 2), 0, (i / side) - (side / 2)) * 5.0F);
    return posts;
}

std::shared_ptr<World> MeshedWorld(float width) {
    const std::string ground = fmt::format(
        "entities: [{{components: {{RigidBody: {{motion: static, size: [{0}, 1, {0}], offset: [0, -0.5, 0]}}, "
        "NavMesh: {{cell_size: 0.3}}}}}}]",
        width);
    const Files files{
        {"scenes/main.yaml", ground},
        {"scripts/main.as", kAgentScript},
        {"sounds/ai_reaction_sounds.yaml", "[{match: step, radius: 6}]"},
        {"prefabs/agent.yaml",
         "components: {Character: {}, CharMover: {max_speed: 2}, PathFinder: {}, SoundListener: {}, Agent: {}}"},
        {"prefabs/quarry.yaml", "components: {Quarry: }"},
        {"prefabs/wall.yaml", "components: {RigidBody: {motion: static, size: [8, 4, 1]}}"}};
    return std::make_shared<World>(ProjectOf(PartTypes(false, StandardTypes()), files));
}

Step InBatches(const Step& tick) {
    Step batch = [tick] {
        for (int i = 0; i < kTicksInStep; ++i) tick();
    };
    for (int i = 0; i < (Quick() ? 2 : 5); ++i) batch();
    return batch;
}

Step Agents(int count) {
    constexpr std::size_t kAgentsToAQuarry = 100;
    const std::vector<vec3> posts = Posts(count);
    const auto world = MeshedWorld(40 - (2 * posts.front().x));
    for (const vec3 post : posts) world->Spawn("agent", {.position = post});
    for (std::size_t i = kAgentsToAQuarry / 2; i < posts.size(); i += kAgentsToAQuarry)
        world->Spawn("quarry", {.position = posts[i]});
    Step step = InBatches([world] { world->RunFrame(FrameLength(0, 60)); });
    if (!world->errors().empty()) Fail("the agents' script fails");
    return step;
}

Step BareAgents(int count) {
    return InBatches([walk = BareJoltWalkers(Posts(count)), think = AngelScriptUpdate(count)] {
        think();
        walk();
    });
}

/// Scattered walls, and places among them between each two of which there is a way.
struct Maze {
    static constexpr int kQueries = 200;

    Maze() {
        RandomGenerator random;
        const auto somewhere = [&] { return vec3(random.Between(-55, 55), 0, random.Between(-55, 55)); };
        for (int i = 0; i < 200; ++i) {
            const quat turn = AngleAxis(static_cast<float>(random.Between(0, 179)), {0, 1, 0});
            world->Spawn("wall", {.position = somewhere(), .rotation = turn});
        }
        while (std::ssize(places) <= kQueries) {
            const vec3 next = somewhere();
            if (world->System<Navigation>().FindPath({59, 0, 59}, next).found) places.push_back(next);
        }
    }

    std::shared_ptr<World> world = MeshedWorld(120);
    std::vector<vec3> places;
};

Step MeshQueries() {
    return [maze = Maze()] {
        auto& navigation = maze.world->System<Navigation>();
        for (std::size_t i = 1; i < maze.places.size(); ++i) navigation.FindPath(maze.places[i - 1], maze.places[i]);
    };
}

/// On the very same mesh.
Step DetourQueries() {
    constexpr int kLongest = 2048;
    const Maze maze;
    const auto query = std::make_shared<dtNavMeshQuery>();
    query->init(&nav::MeshKeeper::Of(*maze.world).Current()->detour(), 2 * kLongest);
    return [maze, query, corridor = std::vector<dtPolyRef>(kLongest), corners = std::vector<vec3>(kLongest)]() mutable {
        const dtQueryFilter filter;
        const vec3 extent(2);
        for (std::size_t i = 1; i < maze.places.size(); ++i) {
            dtPolyRef first = 0;
            dtPolyRef last = 0;
            vec3 from;
            vec3 to;
            int polygons = 0;
            int points = 0;
            query->findNearestPoly(&maze.places[i - 1].x, &extent.x, &filter, &first, &from.x);
            query->findNearestPoly(&maze.places[i].x, &extent.x, &filter, &last, &to.x);
            query->findPath(first, last, &from.x, &to.x, &filter, corridor.data(), &polygons, kLongest);
            query->findStraightPath(&from.x, &to.x, corridor.data(), polygons, &corners[0].x, nullptr, nullptr, &points,
                                    kLongest);
        }
    };
}

}  // namespace

void AddAiRows() {
    const auto side = [](Step (*prepare)(int), int count) {
        return Side{[=] { return prepare(count); }, static_cast<double>(count) * kTicksInStep};
    };
    Compare("500 scripted agents / bare Jolt and AngelScript", AtMost(1.5), side(Agents, 500), side(BareAgents, 500));
    if (!Quick()) Compare("5,000 scripted agents / 500", AtMost(12), side(Agents, 5000), side(Agents, 500));
    Compare("navigation mesh query / bare Detour", AtMost(1.2), {MeshQueries, Maze::kQueries},
            {DetourQueries, Maze::kQueries});
}

}  // namespace tickwork::bench
