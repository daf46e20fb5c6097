#pragma once

#include "editor/ui/viewport.h"
#include "state/observer.h"
#include "view/speakers.h"

namespace tickwork::editor {

/// Plays the sounds of each frame that a timeline runs while it is not paused. A recording keeps its own pace, so any
/// number of its frames may lie between two of the window's.
class GameSound final : public state::Observer {
public:
    GameSound(const Timeline& timeline, view::Speakers& speakers, const Viewport& viewport)
        : Observer(timeline.world()), timeline_(timeline), speakers_(speakers), viewport_(viewport) {}

private:
    void BeforeFrame(Duration /*length*/) override {}
    void AfterFrame() override {
        if (!timeline_.paused()) speakers_.Play(world_, viewport_.viewpoint());
    }

    const Timeline& timeline_;
    view::Speakers& speakers_;
    const Viewport& viewport_;
};

}  // namespace tickwork::editor
