#pragma once

#include <deque>
#include <string>
#include <vector>

#include "support/angelscript.h"
#include "tickwork/base/math.h"

namespace tickwork::bench {

/// A workload of scripts/ under the AngelScript library, with no more of Tickwork's API than those need. It counts
/// steps, as a step budget must.
class AngelScriptGame {
public:
    /// Makes the script's `Main`, and calls its OnInit.
    explicit AngelScriptGame(const std::string& source);
    AngelScriptGame(const AngelScriptGame&) = delete;
    AngelScriptGame& operator=(const AngelScriptGame&) = delete;
    ~AngelScriptGame();

    void Frame();
    /// Calls OnDestroy, and returns what was printed.
    std::string Finish();

private:
    struct Component {
        AngelScript::asIScriptObject* object;
        AngelScript::asIScriptFunction* update;
    };

    void DeclareVectors();
    void DeclareWorld();
    void CallMain(const char* method);

    // What scripts call.
    vec3* Spawn(const std::string& /*prefab*/) { return &positions_.emplace_back(0); }
    void Adopt(void* handle, int type);
    void Print(const std::string& line) { printed_ += line + "\n"; }

    test::AngelScriptEngine engine_;
    std::vector<Component> components_;  ///< The first is `Main`.
    std::deque<vec3> positions_;         ///< An entity is nothing else.
    std::string printed_;
    std::int64_t steps_ = 0;
    AngelScript::asUINT survivors_ = 0;  ///< Of the last collection.
};

}  // namespace tickwork::bench
