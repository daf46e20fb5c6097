#pragma once

#include "nav/level.h"
#include "support/stage.h"
#include "tickwork/nav/nav.h"
#include "tickwork/physics/physics.h"

namespace tickwork::test {

class NavTest : public Staged {
protected:
    NavTest() {
        AddPhysics(types);
        AddNavigation(types);
    }

    Navigation& nav() { return world->System<Navigation>(); }
    Entity Named(std::string_view name) { return world->Find(name); }
};

}  // namespace tickwork::test
