#include "tickwork/view/view.h"

#include "view/controls.h"
#include "view/visibility.h"

namespace tickwork {
namespace {

constexpr double kFarthest = 1e7;

void CheckCamera(const Camera& camera, Checker& checker) {
    if (camera.far_clip <= camera.near_clip) checker.Reject("far_clip", "far_clip must be beyond near_clip");
}

// clang-format off
void DescribeCameraAndLights(Registry& types) {
    types.Component<Camera>("Camera").Category("View")
        .Description("Looks along its entity's +Z, and causes OnVisible for what it sees")
        .Field("field_of_view", &Camera::field_of_view).Range(1, 179).Description("Degrees from bottom to top")
        .Field("aspect", &Camera::aspect).Range(0.01, 100)
            .Description("Width over height for OnVisible and Sees, whatever the window's shape")
        .Field("near_clip", &Camera::near_clip).Range(0.001, kFarthest).Description("Metres to the nearest thing seen")
        .Field("far_clip", &Camera::far_clip).Range(0.001, kFarthest).Description("Metres to the farthest")
        .Field("priority", &Camera::priority).Description("The window shows the active camera with the highest")
        .Field("follows", &Camera::follows)
            .Description("What a script places it by each frame, so that the two are drawn in step")
        .Method("Sees", &Camera::Sees, {"other"})
            .Description("Whether the entity reaches into the field of view; nothing hides anything")
        .Method("DirectionAt", &Camera::DirectionAt, {"x", "y"})
            .Description("Through a point of the screen, which goes from (0, 0) at the top left to (1, 1)")
        .Check(CheckCamera);
    types.Component<Sun>("Sun").Category("View")
        .Description("The scene's light and sky; it shines along its entity's +Z")
        .Field("color", &Sun::color).Range(0, 1).Description("Of the direct light")
        .Field("ambient", &Sun::ambient).Range(0, 1).Description("The light in the shade")
        .Field("sky", &Sun::sky).Range(0, 1).Description("The colour straight up")
        .Field("horizon", &Sun::horizon).Range(0, 1).Description("The colour of the horizon and the haze")
        .Field("haze_distance", &Sun::haze_distance).Range(1, kFarthest)
            .Description("Metres at which haze takes about two thirds of a colour")
        .Field("shadow_distance", &Sun::shadow_distance).Range(0, kFarthest)
            .Description("Metres from the camera that shadows reach; 0 for none");
    types.Component<PointLight>("PointLight").Category("View")
        .Description("A lamp that shines in all directions, and casts no shadows")
        .Field("color", &PointLight::color).Range(0, 1)
        .Field("intensity", &PointLight::intensity).Range(0, 1000)
            .Description("At 1, what is right beside it is as bright as in the sun")
        .Field("range", &PointLight::range).Range(0, kFarthest).Description("Metres at which its light has faded to nothing");
}

void DescribeDraw(Registry& types) {
    constexpr const char* kColor = "color = vec3(1, 1, 1)";
    constexpr const char* kRotation = "rotation = quat()";
    constexpr const char* kAlign = "align = TextAlign::left";
    constexpr const char* kOpacity = "opacity = 1";
    constexpr const char* kAnchor = "anchor = ScreenAnchor::stretch";
    constexpr const char* kFont = R"(font = "")";
    types.Enum<TextAlign>("TextAlign",
        {{"left", TextAlign::Left}, {"center", TextAlign::Center}, {"right", TextAlign::Right}});
    types.Enum<ScreenAnchor>("ScreenAnchor", {{"stretch", ScreenAnchor::Stretch},
        {"top_left", ScreenAnchor::TopLeft}, {"top", ScreenAnchor::Top}, {"top_right", ScreenAnchor::TopRight},
        {"left", ScreenAnchor::Left}, {"center", ScreenAnchor::Center}, {"right", ScreenAnchor::Right},
        {"bottom_left", ScreenAnchor::BottomLeft}, {"bottom", ScreenAnchor::Bottom},
        {"bottom_right", ScreenAnchor::BottomRight}});
    types.System<Draw>("Draw", "draw").Description("Text, images and shapes that last one frame")
        .Method("Text", &Draw::Text, {"text", "x", "y", "size = 24", kColor, kAlign, kOpacity, kAnchor, kFont})
            .Description("On the screen, from (0, 0) at the top left to (1, 1); the size is for a screen 720 high")
        .Method("Paragraph", &Draw::Paragraph,
                {"text", "x", "y", "width", "size = 24", kColor, kAlign, kOpacity, kAnchor, kFont})
            .Description("Text that wraps, and is aligned, within that width")
        .Method("Panel", &Draw::Panel,
                {"x", "y", "width", "height", "color = vec3()", "opacity = 0.6f", kAnchor, "rounding = 6"})
            .Description("A rectangle on the screen, above what was drawn before it")
        .Method("Image", &Draw::Image, {"name", "x", "y", "width", "height = 0", kColor, kOpacity, kAnchor})
            .Description("A file below images/; a width or a height of 0 keeps its shape")
        .Method("Label", &Draw::Label, {"text", "position", kColor}).Description("Small text over a place in the world")
        .Method("Line", &Draw::Line, {"from", "to", kColor}).Description("In the world")
        .Method("Arrow", &Draw::Arrow, {"from", "to", kColor}).Description("A line with a head at its end")
        .Method("Box", &Draw::Box, {"center", "size", kColor, kRotation}).Description("The edges of a box")
        .Method("Circle", &Draw::Circle, {"center", "radius", kColor, kRotation}).Description("Level, before `rotation`")
        .Method("Sphere", &Draw::Sphere, {"center", "radius", kColor}).Description("Three circles")
        .Method("Capsule", &Draw::Capsule, {"center", "radius", "height", kColor, kRotation})
            .Description("Upright before `rotation`; the height includes the caps");
}
// clang-format on

}  // namespace

void AddView(Registry& types) {
    DescribeCameraAndLights(types);
    DescribeDraw(types);
    types.System<view::Visibility>("Visibility", "visibility");
    types.System<Interpolation>("Interpolation", "interpolation");
    view::AddLocalView(types);
    view::DescribeControls(types);
    view::DescribeWindowSettings(types);
    view::AddControlCheck(types);
    view::AddUi(types);
}

}  // namespace tickwork
