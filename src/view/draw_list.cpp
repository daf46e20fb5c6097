#include "view/draw_list.h"

#include <algorithm>
#include <cstddef>

#include "tickwork/world/world.h"

namespace tickwork::view {
namespace {

constexpr int kJointUnit = 1;
/// The parts of a blended material that are this opaque are drawn as solid, so that they hide each other rightly.
constexpr float kSolid = 0.99F;

bool IsMirror(const glm::mat4& matrix) { return glm::determinant(glm::mat3(matrix)) < 0; }

}  // namespace

void DrawList::Gather(const World& world, const Viewpoint& viewpoint, const RenderOptions& options) {
    for (std::vector<Batch>& batches : passes_) {
        for (Batch& batch : batches) batch.instances.clear();
    }
    translucent_.clear();
    joints_.assign(1, Rows(1));  // A buffer texture may not be empty.
    counts_ = {};
    meshes_.Serve(world.project());

    Viewpoint from_origin = viewpoint;
    from_origin.position = vec3(0);
    const Frustum frustum(from_origin);
    auto& interpolation = world.System<Interpolation>();
    const float fraction = options.interpolate ? world.tick_fraction() : 1;
    ForEachShown<Model>(world, [&](Entity entity, const Model& model) {
        if (!model.visible || !(model.opacity > 0) || (options.hidden && options.hidden(entity))) return;
        try {
            Transform pose = options.interpolate ? interpolation.PoseOf(entity, fraction) : entity.world_transform();
            pose.position -= viewpoint.position;
            unsigned passes = PassesOf(model, pose, frustum);
            const bool in_view = (passes & (1U << kPicture)) != 0;
            ++(in_view ? counts_.drawn : counts_.culled);
            if (passes == 0) return;
            if (in_view && options.highlighted && options.highlighted(entity)) passes |= 1U << kHighlight;
            const bool fades_as_a_whole =
                model.opacity < 1 && (!model.file.empty() || model.shape == ModelShape::Capsule);
            const Look look{pose.ToMatrix(), model.color,
                            model.emission,  std::min(model.opacity, 1.F),
                            passes,          fades_as_a_whole ? counts_.drawn : 0};
            model.ForEachPart(fraction, [&](const model::Part& part) { Add(meshes_.Of(part, model), part, look); });
        } catch (const Error& error) {
            meshes_.Warn(error.what());
        }
    });

    Fill<Rows>(GL_TEXTURE_BUFFER, joint_buffer_, joints_);
    glActiveTexture(GL_TEXTURE0 + kJointUnit);
    glBindTexture(GL_TEXTURE_BUFFER, joint_texture_.name());
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, joint_buffer_.name());
    glActiveTexture(GL_TEXTURE0);
}

void DrawList::Draw(int pass, const Program& program, std::optional<bool> textured) {
    program.Set("joint_rows", kJointUnit);
    for (const auto& [surface, mirrored, instances] : passes_[pass]) {
        if (instances.empty() || textured == (surface->texture == 0)) continue;
        if (textured.value_or(false)) {
            surface->BindTexture();
            program.Set("alpha_cutoff", surface->blends ? kSolid : surface->alpha_cutoff);
        }
        // A back casts a shadow even where it is not drawn.
        DrawInstances(*surface, mirrored, pass >= kPicture && !surface->two_sided, instances);
        if (pass == kPicture) ++counts_.draw_calls;
    }
    glDisable(GL_CULL_FACE);
}

void DrawList::DrawTranslucent(const Program& textured) {
    textured.Set("joint_rows", kJointUnit);
    std::ranges::stable_sort(translucent_, std::greater(), &Translucent::distance);
    for (auto first = translucent_.begin(); first != translucent_.end();) {
        const auto last = std::find_if(first, translucent_.end(),
                                       [&](const Translucent& each) { return each.whole != first->whole; });
        if (first->whole != 0) {
            // Its depth goes first, so that it fades as one skin.
            std::vector<Translucent> solid(first, last);
            std::erase_if(solid, [](const Translucent& each) { return each.surface->blends; });
            glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
            glDepthMask(GL_TRUE);
            DrawInOrder(solid, textured);
            glDepthMask(GL_FALSE);
            glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        }
        // Otherwise equal depths are the solid parts of a blended material, which are there already.
        glDepthFunc(first->whole != 0 ? GL_LEQUAL : GL_LESS);
        DrawInOrder({first, last}, textured);
        first = last;
    }
    textured.Set("blends", 0);
    glDisable(GL_CULL_FACE);
}

void DrawList::DrawInOrder(std::span<const Translucent> parts, const Program& textured) {
    std::vector<Instance> run;
    for (auto each = parts.begin(); each != parts.end(); ++each) {
        run.push_back(each->instance);
        const Surface& surface = *each->surface;
        const auto next = each + 1;
        if (next != parts.end() && next->surface == &surface && next->mirrored == each->mirrored) continue;
        surface.texture != 0 ? surface.BindTexture() : meshes_.BindWhite();
        textured.Set("alpha_cutoff", surface.alpha_cutoff);
        textured.Set("blends", surface.blends ? 1 : 0);
        DrawInstances(surface, each->mirrored, !surface.two_sided, run);
        run.clear();
        ++counts_.draw_calls;
    }
}

void DrawList::DrawInstances(const Surface& surface, bool mirrored, bool culls, std::span<const Instance> instances) {
    culls ? glEnable(GL_CULL_FACE) : glDisable(GL_CULL_FACE);
    glCullFace(mirrored ? GL_FRONT : GL_BACK);
    glBindVertexArray(surface.vertex_array.name());
    Fill<Instance>(GL_ARRAY_BUFFER, instance_buffer_, instances);
    for (GLuint row = 0; row < sizeof(Instance) / sizeof(glm::vec4); ++row)
        BindAttribute(6 + row, 4, sizeof(Instance), row * sizeof(glm::vec4), Per::Instance);
    glDrawElementsInstanced(GL_TRIANGLES, surface.index_count, GL_UNSIGNED_INT, nullptr,
                            static_cast<GLsizei>(instances.size()));
}

bool DrawList::Has(int pass) const {
    return std::ranges::any_of(passes_[pass], [](const Batch& batch) { return !batch.instances.empty(); });
}

unsigned DrawList::PassesOf(const Model& model, const Transform& pose, const Frustum& frustum) const {
    const auto [min, max] = model.bounds();
    // A clip can take limbs outside the bounds at rest.
    const vec3 margin(model.file.empty() ? 0 : glm::distance(min, max) / 2);
    const Box box = Box{min - margin, max + margin}.Placed(pose);
    return shadows_.CascadesOf(box.center(), glm::length(box.size()) / 2) | (frustum.Meets(box) ? 1U << kPicture : 0);
}

void DrawList::Add(const Surface& surface, const model::Part& part, const Look& look) {
    if (part.mesh.vertices.empty()) return;
    const glm::mat4 placement = look.placement * part.transform;
    // One vertex stands for all in telling whether the joints mirror the mesh.
    const bool mirrored = IsMirror(look.placement) != IsMirror(part.MatrixOf(part.mesh.vertices.front()));
    const float first_joint = part.skin.empty() ? -1 : static_cast<float>(joints_.size());
    for (const glm::mat4& joint : part.skin) joints_.emplace_back(glm::transpose(joint));
    const Instance instance{Rows(glm::transpose(placement)), look.color, first_joint, look.emission, look.opacity};
    constexpr unsigned kInPicture = 1U << kPicture;
    constexpr unsigned kInShadows = kInPicture - 1;
    unsigned passes = look.passes;
    if ((passes & kInPicture) != 0 && (surface.blends || look.opacity < 1)) {
        const float distance =
            glm::length(vec3(look.whole != 0 ? look.placement[3] : placement * glm::vec4(surface.center, 1)));
        translucent_.push_back({&surface, mirrored, std::isfinite(distance) ? distance : 0, look.whole, instance});
    }
    if (look.opacity < 1) passes &= ~kInPicture;
    if (look.opacity < kShadowOpacity || !surface.casts_shadow) passes &= ~kInShadows;

    const std::size_t index = (2 * surface.number) + (mirrored ? 1 : 0);
    for (unsigned pass = 0; pass < passes_.size(); ++pass) {
        if ((passes & (1U << pass)) == 0) continue;
        if (index >= passes_[pass].size()) passes_[pass].resize(index + 1);
        Batch& batch = passes_[pass][index];
        batch.surface = &surface;
        batch.mirrored = mirrored;
        batch.instances.push_back(instance);
    }
}

}  // namespace tickwork::view
