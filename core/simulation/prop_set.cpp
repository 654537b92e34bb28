#include "core/simulation/prop_set.h"

namespace waywright {

namespace {

BoxTree treeOver(const std::vector<Obb>& boxes)
{
    std::vector<Aabb> bounds(boxes.size());
    std::ranges::transform(boxes, bounds.begin(), &Obb::bounds);
    return BoxTree(bounds);
}

} // namespace

PropSet::PropSet(std::vector<Prop> props) : m_props(std::move(props)), m_boxes(m_props.size())
{
    std::ranges::transform(m_props, m_boxes.begin(), &Prop::box);
    m_tree = treeOver(m_boxes);
}

PropSet::PropSet(std::vector<Prop> props, std::vector<Obb> boxes)
    : m_props(std::move(props)), m_boxes(std::move(boxes)), m_tree(treeOver(m_boxes))
{
}

std::optional<PropHit> PropSet::firstHit(const Ray& ray, Blocks blocks) const
{
    std::optional<PropHit> nearest;
    m_tree.forEachOverlapping(
        Aabb{glm::min(ray.origin, ray.at(1)), glm::max(ray.origin, ray.at(1))}.grown(1e-6), [&](int index) {
            const Prop& prop = m_props[index];
            const auto span = prop.*blocks ? m_boxes[index].clip(ray) : std::nullopt;
            if (span && span->enterAxis >= 0 && span->enter <= 1 &&
                (!nearest || std::pair(span->enter, &prop) < std::pair(nearest->distance, nearest->prop)))
                nearest = {&prop, span->enter};
        });
    return nearest;
}

} // namespace waywright
