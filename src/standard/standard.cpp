#include "tickwork/standard/standard.h"

#include "tickwork/ai/ai.h"
#include "tickwork/audio/audio.h"
#include "tickwork/editor/editor.h"
#include "tickwork/model/model.h"
#include "tickwork/nav/nav.h"
#include "tickwork/net/net.h"
#include "tickwork/physics/physics.h"
#include "tickwork/script/script.h"
#include "tickwork/state/state.h"
#include "tickwork/track/track.h"
#include "tickwork/view/view.h"

namespace tickwork {

Registry StandardTypes() {
    Registry types;
    AddScripting(types);
    AddTriggerLines(types);
    AddState(types);
#ifdef TICKWORK_NET
    AddNet(types);
#endif
#ifdef TICKWORK_MODEL
    AddModels(types);
#endif
#ifdef TICKWORK_PHYSICS
    AddPhysics(types);
#endif
#ifdef TICKWORK_AUDIO
    AddAudio(types);
#endif
#ifdef TICKWORK_NAV
    AddNavigation(types);
#endif
#ifdef TICKWORK_AI
    AddAi(types);
#endif
    AddView(types);
    AddEditor(types);
    return types;
}

}  // namespace tickwork
