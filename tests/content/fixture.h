#pragma once

#include <string>
#include <utility>
#include <vector>

#include "support/errors.h"
#include "support/temp_folder.h"
#include "tickwork/content/load.h"
#include "tickwork/world/world.h"

namespace tickwork::test {

enum class Mood : std::uint8_t { Calm, Angry };

struct Stats {
    int hp = 100;
    int armor = 0;
};

struct Lamp {
    std::string color = "white";
    float power = 1;
};

struct Torch : Lamp {
    float fuel = 0;
};

struct Guard {
    Stats stats;
    Mood mood = Mood::Calm;
    bool armed = false;
    std::uint8_t rank = 0;
    std::vector<float> shifts;
    vec3 post{0};
    Entity boss;
    std::vector<Entity> route;
    Ref<Lamp> lamp;
    int secret = 0;
};

struct Ledger {};

struct Climate {
    float wind = 1;
    float rain = 2;
};

using Files = std::vector<std::pair<std::string, std::string>>;

inline Registry TestTypes() {
    Registry types;
    types.Enum<Mood>("Mood", {{"Calm", Mood::Calm}, {"Angry", Mood::Angry}});
    types.Struct<Stats>("Stats").Field("hp", &Stats::hp).Field("armor", &Stats::armor);
    types.Settings<Climate>("Climate", "climate").Field("wind", &Climate::wind).Field("rain", &Climate::rain);
    types.Service<Ledger>("Ledger");
    // clang-format off
    types.Component<Lamp>("Lamp").RenamedFrom("Light")
        .Field("color", &Lamp::color)
        .Field("power", &Lamp::power).Range(0, 2000).RenamedFrom("watts")
        .Check([](const Lamp& lamp, Checker& checker) {
            if (lamp.color == "black") checker.Reject("color", "no lamp shines black");
        });
    types.Component<Torch>("Torch").Base<Lamp>().Field("fuel", &Torch::fuel);
    types.Component<Guard>("Guard")
        .Field("stats", &Guard::stats).Field("mood", &Guard::mood).Field("armed", &Guard::armed)
        .Field("rank", &Guard::rank).Field("shifts", &Guard::shifts).Field("post", &Guard::post)
        .Field("boss", &Guard::boss).Field("route", &Guard::route).Field("lamp", &Guard::lamp)
        .Field("secret", &Guard::secret, Access::Private);
    // clang-format on
    return types;
}

inline Project Load(const Files& files, LoadOptions options = {}) {
    const TempFolder folder;
    for (const auto& [name, text] : files) folder.Write(name, text);
    return LoadProject(folder.path(), TestTypes(), std::move(options));
}

inline std::pair<std::string, std::string> Scene(const std::string& entities) {
    return {"scenes/main.yaml", "entities: [" + entities + "]\n"};
}

}  // namespace tickwork::test
