#pragma once

#include "editor/ui/subject.h"

namespace tickwork::editor {

/// A frame back, pause or go on, and a frame forward.
void ShowTransport(Timeline& timeline, const Subject& subject);
/// The frames to scrub through, and the callbacks of the one that led to the present state.
void ShowTimeline(Timeline& timeline, Subject& subject, bool& only_selected);
/// Where the time of the last frames went, by type of component and by phase.
void ShowProfiler(const Timeline& timeline);

}  // namespace tickwork::editor
