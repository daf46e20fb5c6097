#pragma once

#include "support/stage.h"
#include "tickwork/ai/ai.h"
#include "tickwork/audio/audio.h"
#include "tickwork/model/model.h"
#include "tickwork/nav/nav.h"
#include "tickwork/physics/physics.h"

namespace tickwork::test {

class AiTest : public Staged {
protected:
    AiTest() {
        AddModels(types);
        AddPhysics(types);
        AddAudio(types);
        AddNavigation(types);
        AddAi(types);
    }
};

}  // namespace tickwork::test
