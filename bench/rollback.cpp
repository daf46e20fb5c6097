#include "tickwork/net/rollback.h"

#include <algorithm>
#include <cmath>
#include <ctime>
#include <deque>

#include "base/fail.h"
#include "base/hash.h"
#include "net/common/secure_transport.h"
#include "net/common/simulated_network.h"
#include "net/rollback/link.h"
#include "rows.h"
#include "scenery.h"
#include "tickwork/standard/standard.h"
#include "tickwork/view/view.h"

namespace tickwork::bench {
namespace {

namespace wire = net::rollback;

constexpr int kBattlePlayers = 32;
constexpr int kBattleWindow = 8;
constexpr int kBattleFrames = 300;

/// Each player steers a flag, and each unit chases its player's flag and strikes at a rival.
Project BattleOf(int units) {
    return ProjectOf(
        StandardTypes(),
        {{"tickwork.yaml", fmt::format("players: {}\ninput: {{x: [d], z: [w], fire: [space]}}\n"
                                       "net: {{input_delay: 0, rollback_window: {}}}\nscene: battle",
                                       kBattlePlayers, kBattleWindow)},
         {"scenes/battle.yaml", fmt::format("entities: [{{components: {{Battle: {{units: {}}}}}}}]", units)},
         {"prefabs/unit.yaml", "components: {Unit: }"},
         {"scripts/battle.as", R"(
            class Side { vec3 flag; bool fires; }
            class Battle : Component {
                int units;
                private array<Side> sides(input.players);
                void OnCreate() override {
                    Unit@ last;
                    for (int i = 0; i < units; i++) {
                        Unit@ unit = Unit::Of(world.Spawn("unit", vec3(world.Random(-50, 50), 0, world.Random(-50, 50))));
                        @unit.side = sides[i % input.players];
                        @unit.rival = last;
                        @last = unit;
                    }
                }
                void OnTick(float dt) override {
                    for (int player = 1; player <= input.players; player++) {
                        InputOfPlayer pad = input.Player(player);
                        sides[player - 1].flag += vec3(pad.Axis("x"), 0, pad.Axis("z")) * 8 * dt;
                        sides[player - 1].fires = pad.Down("fire");
                    }
                }
            }
            class Unit : Component {
                Side@ side;
                Unit@ rival;
                vec3 velocity;
                float health = 100;
                void OnTick(float dt) override {
                    velocity = MoveTowards(velocity, (side.flag - entity.position) * 0.2f, 6 * dt);
                    entity.position += velocity * dt;
                    if (side.fires && rival !is null && entity.position.Distance(rival.entity.position) < 40) rival.health -= dt;
                }
            })"}});
}

/// A player moves a stick about ten times a second.
template <class Set>
void Steer(int player, std::int64_t frame, Set set) {
    const std::uint64_t whim =
        MixWords(static_cast<std::uint64_t>(player), static_cast<std::uint64_t>((frame + player) / 6));
    set("x", static_cast<float>(whim % 201) / 100 - 1);
    set("z", static_cast<float>((whim >> 16U) % 201) / 100 - 1);
    set("fire", (whim >> 32U) % 4 == 0 ? 1.F : 0.F);
}

/// From then on the world keeps what a window would need, smoothed corrections included.
void BeginToDraw(const World& world) {
    static_cast<void>(world.System<Interpolation>().PoseOf(world.Entities().front()));
}

/// Speaks the protocol and has no world. Thirty more games in one process would empty the caches between two frames of
/// the ones that are timed, as no real machine would.
class RemotePlayer {
public:
    RemotePlayer(std::unique_ptr<Transport> transport, const Project& project)
        : transport_(std::move(transport), net::Role::Client, "", net::Netcode::Rollback), project_(project) {}

    void Pulse() {
        ++pulse_;
        while (const std::optional<Transport::Event> event = transport_.Receive()) {
            if (event->kind == Transport::Event::Kind::Closed) Fail("a player was dropped: {}", event->bytes);
            if (event->kind == Transport::Event::Kind::Opened) {
                link_.emplace(transport_, event->peer).Send(wire::Application{net::FingerprintOf(project_), "battle"});
            } else if (link_) {
                Take(*link_, wire::DecodeMessage(event->bytes));
            }
        }
        if (!link_ || player_ == 0) return;
        if (playing_ && inputs_.until < inputs_.confirmed + kBattleWindow) Play();
        inputs_.beat = link_->BeatAt(pulse_, inputs_.until);
        link_->Send(inputs_);
    }

private:
    void Take(wire::Link& link, const wire::Message& message) {
        if (const auto* admission = std::get_if<wire::Admission>(&message)) player_ = admission->player;
        const auto* relay = std::get_if<wire::Relay>(&message);
        if (relay == nullptr) return;
        link.Hear(relay->beat, pulse_);
        playing_ = playing_ || relay->playing;
        const wire::Confirmations recent = wire::DecodeNews(relay->news).recent;
        inputs_.confirmed = std::max(inputs_.confirmed, recent.first + std::ssize(recent.frames));
        inputs_.from = std::max(inputs_.from, relay->inputs_received);
        std::erase_if(inputs_.frames, [this](const wire::DatedChanges& sent) { return sent.frame < inputs_.from; });
    }

    void Play() {
        wire::DatedChanges dated{inputs_.until++};
        Steer(player_, dated.frame, [&](const char* action, float value) {
            const auto& actions = project_.settings().input;
            const auto index = static_cast<std::uint32_t>(std::distance(actions.begin(), actions.find(action)));
            if (std::exchange(held_.at(index), value) != value) dated.changes.push_back({index, value, player_});
        });
        if (!dated.changes.empty()) inputs_.frames.push_back(std::move(dated));
    }

    net::SecureTransport transport_;
    const Project& project_;
    std::optional<wire::Link> link_;
    std::int64_t pulse_ = 0;
    int player_ = 0;
    bool playing_ = false;
    wire::Inputs inputs_{.in_step = true};
    std::array<float, 3> held_{};
};

/// Of this thread's own time, since the worst of many frames would otherwise be one that another process interrupted.
template <class Work>
double ProcessorSecondsFor(Work work) {
    const auto now = [] {
        timespec time{};
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
        return static_cast<double>(time.tv_sec) + (static_cast<double>(time.tv_nsec) / 1e9);
    };
    const double start = now();
    work();
    return now() - start;
}

struct BattleRun {
    std::vector<double> seconds;  ///< Of each pulse of the host and of one guest.
    std::size_t bytes_from_host = 0;
};

BattleRun PlayOnline(const Project& project) {
    net::SimulatedNetwork network;
    network.weather = {.delay = 0.055, .jitter = 0.01, .loss = 0.05};  // The round trip fills the window.
    std::vector<std::unique_ptr<RollbackGame>> games;
    games.push_back(std::make_unique<RollbackHost>(project, network.Listen()));
    games.push_back(std::make_unique<RollbackGuest>(project, network.Connect()));
    std::deque<RemotePlayer> others;
    while (others.size() + games.size() < kBattlePlayers) others.emplace_back(network.Connect(), project);

    BattleRun run;
    std::int64_t deepest = 0;
    while (games.front()->frame() < kBattleFrames) {
        network.Pass(FrameLength(0, 60));
        for (RemotePlayer& other : others) other.Pulse();
        for (const auto& game : games) {
            if (game->over()) Fail("a player dropped out: {}", game->reason());
            if (game->frame() == 1) BeginToDraw(game->world());
            Steer(game->player(), game->frame(),
                  [&](const char* action, float value) { game->SetInput(action, value); });
            const double seconds = ProcessorSecondsFor([&] { game->RunFrame(); });
            // The first frames compile the scripts and grow the tables.
            if (game->frame() > 20) run.seconds.push_back(seconds);
            deepest = std::max(deepest, game->frame() - game->confirmed_frames());
        }
    }
    if (deepest != kBattleWindow) Fail("the deepest rollback was {} frames", deepest);
    run.bytes_from_host = network.bytes_to_clients;
    return run;
}

/// The median.
double FrameAlone(const Project& project) {
    World world(project);
    BeginToDraw(world);
    std::vector<double> seconds;
    while (world.frame() < kBattleFrames) {
        for (int player = 1; player <= kBattlePlayers; ++player)
            Steer(player, world.frame(),
                  [&](const char* action, float value) { world.input().Player(player).Set(action, value); });
        seconds.push_back(ProcessorSecondsFor([&] { world.RunFrame(FrameLength(0, 60)); }));
    }
    std::ranges::sort(seconds);
    return seconds[seconds.size() / 2];
}

/// Each frame's best time of several identical runs leaves out the machine's hiccups.
double WorstFrameOverOrdinary() {
    const Project project = BattleOf(1000);
    std::vector<double> best = PlayOnline(project).seconds;
    double ordinary = FrameAlone(project);
    for (int turn = 1; turn < (Quick() ? 2 : 5); ++turn) {
        std::ranges::transform(best, PlayOnline(project).seconds, best.begin(), std::ranges::min);
        ordinary = std::min(ordinary, FrameAlone(project));
    }
    return std::ranges::max(best) / ordinary;
}

}  // namespace

void AddRollbackRows() {
    Measure("rollback: worst frame of 32 players and 1,000 scripted units, 8 deep / a frame alone", AtMost(20), "x",
            WorstFrameOverOrdinary);
    Measure("rollback: the host's traffic with 1,000 units / with 100", AtMost(1), "x", [] {
        return static_cast<double>(PlayOnline(BattleOf(1000)).bytes_from_host) /
               static_cast<double>(PlayOnline(BattleOf(100)).bytes_from_host);
    });
}

}  // namespace tickwork::bench
