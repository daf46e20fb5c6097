#pragma once

// Positions are from the camera's. A colour is squared into an amount of light, and the root is taken for the screen.

namespace tickwork::view {

inline constexpr const char* kInstanceShader = R"(
layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_color;
layout(location = 4) in vec4 vertex_joints;
layout(location = 5) in vec4 vertex_weights;
layout(location = 6) in mat3x4 placement_rows;
layout(location = 9) in vec4 color_and_first_joint;
layout(location = 10) in vec4 emission_and_opacity;

uniform samplerBuffer joint_rows;
uniform mat4 to_clip;

out vec3 position;
out vec3 normal;
out vec2 uv;
out vec4 color;
flat out vec4 glow_and_opacity;

mat4 Joint(int i) {
    int row = 3 * int(color_and_first_joint.w + vertex_joints[i] + 0.5);
    mat3x4 rows = mat3x4(texelFetch(joint_rows, row), texelFetch(joint_rows, row + 1), texelFetch(joint_rows, row + 2));
    return mat4(transpose(rows)) * vertex_weights[i];
}

void main() {
    mat4 placement = mat4(transpose(placement_rows));
    if (color_and_first_joint.w >= 0) placement *= Joint(0) + Joint(1) + Joint(2) + Joint(3);
    mat3 axes = mat3(placement);
    position = (placement * vec4(vertex_position, 1)).xyz;
    normal = normalize(mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])) * vertex_normal);
    uv = vertex_uv;
    color = vertex_color * vec4(color_and_first_joint.rgb, 1);
    glow_and_opacity = emission_and_opacity;
    gl_Position = to_clip * vec4(position, 1);
})";

/// What the sky and the surfaces share, so that the haze meets the sky without a seam.
inline constexpr const char* kSunShader = R"(
uniform vec3 to_sun;
uniform vec3 sun_color;
uniform vec3 horizon;

out vec4 pixel;

vec3 Haze(vec3 direction) {
    float glow = max(dot(direction, to_sun), 0);
    glow *= glow;
    return horizon + 0.1 * glow * glow * sun_color;
})";

inline constexpr const char* kSurfaceShader = R"(
uniform vec3 ambient;
uniform float haze_distance;
uniform vec3 forward;
uniform sampler2D image;
uniform float alpha_cutoff;
uniform sampler2DArrayShadow shadow_maps;
uniform mat4 to_sun_axes;
uniform mat4 shadow_spheres;  // Centre and radius of each cascade.
uniform vec3 shadow_ends;
uniform int lamp_count;
uniform vec4 lamps[2 * 16];  // Centre and range, and then the light, of each.
uniform bool blends;         // Whether the alphas of vertex and texture are an opacity.

in vec3 position;
in vec3 normal;
in vec2 uv;
in vec4 color;
flat in vec4 glow_and_opacity;

vec3 Lamplight(vec3 facing) {
    vec3 light = vec3(0);
    for (int i = 0; i < lamp_count; ++i) {
        vec3 to_lamp = lamps[2 * i].xyz - position;
        float range = max(length(to_lamp), 1e-4);
        float fade = max(1 - range / lamps[2 * i].w, 0);
        light += lamps[2 * i + 1].rgb * fade * fade * max(dot(facing, to_lamp) / range, 0);
    }
    return light;
}

float Sunlit(vec3 facing) {
    float ahead = dot(position, forward);
    if (ahead >= shadow_ends.z) return 1.0;
    vec4 sphere = ahead < shadow_ends.x ? shadow_spheres[0] : ahead < shadow_ends.y ? shadow_spheres[1] : shadow_spheres[2];
    float texel = 1.0 / float(textureSize(shadow_maps, 0).x);
    // Lifted off the surface by the filter's reach, so that it does not shade itself.
    vec3 lifted = position + (1.6 * facing + to_sun) * 2 * sphere.w * texel;
    vec3 at = (mat3(to_sun_axes) * lifted - sphere.xyz) * (0.5 / sphere.w) + 0.5;
    vec4 tap = vec4(at.xy, step(shadow_ends.x, ahead) + step(shadow_ends.y, ahead), at.z);
    vec4 reach = vec4(0.6, -0.6, 0, 0) * texel;
    float lit = texture(shadow_maps, tap + reach.xxzz) + texture(shadow_maps, tap + reach.xyzz) +
                texture(shadow_maps, tap + reach.yxzz) + texture(shadow_maps, tap + reach.yyzz);
    return mix(lit / 4, 1, smoothstep(0.85, 1, ahead / shadow_ends.z));
}

void main() {
    vec3 albedo = color.rgb;
    float opacity = glow_and_opacity.a;
#ifdef TEXTURED
    vec4 texel = texture(image, uv);
    if (texel.a * color.a < alpha_cutoff) discard;
    albedo *= texel.rgb;
    if (blends) opacity *= texel.a * color.a;
#endif
    vec3 facing = normalize(gl_FrontFacing ? normal : -normal);
    float range = length(position);
    vec3 direction = position / range;

    float incidence = max(dot(facing, to_sun), 0);
    vec3 sunlight = incidence > 0 ? sun_color * sun_color * incidence * Sunlit(facing) : vec3(0);
    // The sky lights from above, and a little more from the sun's side, so that shaded faces still differ.
    vec3 skylight = ambient * ambient * (0.92 + 0.14 * facing.y + 0.14 * dot(facing, to_sun));
    float gloss = 0.06 * pow(max(dot(facing, normalize(to_sun - direction)), 0), 32);
    vec3 glow = glow_and_opacity.rgb;
    vec3 lit = sqrt(albedo * albedo * (skylight + 0.85 * sunlight + Lamplight(facing)) + gloss * sunlight + glow * glow);

    float depth = range / haze_distance;
    pixel = vec4(mix(Haze(direction), lit, exp(-depth * depth)), opacity);
})";

inline constexpr const char* kDepthShader = "void main() {}";

inline constexpr const char* kFlatShader = R"(
uniform vec3 flat_color;
uniform float opacity;
out vec4 pixel;
void main() { pixel = vec4(flat_color, opacity); })";

/// One triangle over the whole picture, behind everything.
inline constexpr const char* kBackdropShader = R"(
uniform mat4 from_clip;
out vec3 ray;
void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 1, 1);
    ray = (from_clip * gl_Position).xyz;
})";

inline constexpr const char* kSkyShader = R"(
uniform vec3 sky;
in vec3 ray;
void main() {
    vec3 direction = normalize(ray);
    vec3 color = mix(sky, Haze(direction), exp(-4.5 * max(direction.y, 0))) * (1 + 0.35 * min(direction.y, 0));
    float off_sun = distance(direction, to_sun);
    pixel = vec4(color + sun_color * (1 - smoothstep(0.018, 0.024, off_sun) + 0.3 * exp(-9 * off_sun)), 1);
})";

/// Each line is an instance of a strip of four corners, since wide lines are not in OpenGL's core.
inline constexpr const char* kLineShader = R"(
layout(location = 0) in vec3 from;
layout(location = 1) in vec3 to;
layout(location = 2) in vec3 line_color;

uniform mat4 to_clip;
uniform vec3 camera;
uniform vec2 half_width;

out vec3 color;

vec4 CutAtNearClip(vec4 end, vec4 other) {
    float inside = end.z + end.w;
    return inside >= 0 ? end : mix(end, other, min(inside / (inside - other.z - other.w), 1));
}

void main() {
    // A little nearer, to win against the surface that it lies on.
    vec4 a = to_clip * vec4(0.997 * (from - camera), 1);
    vec4 b = to_clip * vec4(0.997 * (to - camera), 1);
    bool behind = a.z + a.w < 0 && b.z + b.w < 0;
    vec4 start = CutAtNearClip(a, b);
    vec4 end = CutAtNearClip(b, a);
    vec2 along = normalize((end.xy / end.w - start.xy / start.w) / half_width + vec2(1e-6, 0));
    gl_Position = gl_VertexID < 2 ? start : end;
    gl_Position.xy += vec2(-along.y, along.x) * half_width * gl_Position.w * (gl_VertexID % 2 == 0 ? 1 : -1);
    if (behind) gl_Position = vec4(2, 2, 2, 1);
    color = line_color;
})";

inline constexpr const char* kInkShader = R"(
uniform float opacity;
in vec3 color;
out vec4 pixel;
void main() { pixel = vec4(color, opacity); })";

}  // namespace tickwork::view
