#pragma once

// The whole public API. Link with tickwork::tickwork.

#include "tickwork/ai/ai.h"
#include "tickwork/ai/bending.h"
#include "tickwork/ai/forces.h"
#include "tickwork/ai/sounds.h"
#include "tickwork/ai/state_machine.h"
#include "tickwork/audio/audio.h"
#include "tickwork/cli/cli.h"
#include "tickwork/content/load.h"
#include "tickwork/model/model.h"
#include "tickwork/physics/physics.h"
#include "tickwork/script/script.h"
#include "tickwork/standard/standard.h"
#include "tickwork/state/chunks.h"
#include "tickwork/state/replay.h"
#include "tickwork/state/saves.h"
#include "tickwork/state/state.h"
#include "tickwork/track/track.h"
#include "tickwork/view/view.h"
#include "tickwork/world/profiler.h"
#include "tickwork/world/world.h"
