#include "widgets/navmesh/mesh_session.h"
#include "core/worlds/voxel/voxel_navigation.h"

namespace waywright {

MeshSession::MeshSession(Document& document)
    : m_document(document), m_job(document.jobs()), m_otherJob(document.jobs())
{
    connect(&document, &Document::levelSwitched, this, [this] {
        m_agentName.clear();
        forget();
    });
    connect(&document, &Document::navigationChanged, this, [this] {
        // A level that is reloaded, or given other ground, can be of another kind.
        if (std::exchange(m_traits, &m_document.traits()) != &m_document.traits())
            forget();
        rebuild();
    });
    connect(&document.jobs(), &JobList::failed, this, &MeshSession::changed);
    connect(&document, &Document::projectChanged, this, [this] {
        if (m_isShown && agent() != m_builtAgent)
            rebuild();
    });
}

void MeshSession::setShown(bool isShown)
{
    if (std::exchange(m_isShown, isShown) == isShown)
        return;
    forget();
    rebuild();
}

void MeshSession::setAgent(const std::string& name)
{
    m_agentName = name;
    rebuild();
}

void MeshSession::setStage(MeshView::Stage stage)
{
    m_view.stage = stage;
    redraw();
}

void MeshSession::showLeftOut(bool isShown)
{
    m_view.showsLeftOut = isShown;
    redraw();
}

void MeshSession::showMoves(int kind, bool areShown)
{
    m_view.hidesMoves.at(kind) = !areShown;
    redraw();
}

void MeshSession::setSlice(std::optional<int> top)
{
    m_view.top = top.value_or(MeshView().top);
    redraw();
}

void MeshSession::lookAt(const glm::dvec3& point)
{
    m_lookedAt = point;
    const std::optional<double>& reach = m_built.picture.detailReach;
    const glm::dvec3 moved = m_built.navigator ? point - m_view.focus : flattened(point - m_view.focus);
    if (reach && !isBuilding() && glm::length(moved) > std::max(*reach / 3, 4.0))
        redraw();
}

std::optional<std::size_t> MeshSession::polygonsWith(MeshSettings::Fill fill) const
{
    if (counts() == nullptr)
        return std::nullopt;
    return m_built.flooded.mesh->source().settings.fill == fill ? counts()->polygons : m_otherPolygons;
}

void MeshSession::forget()
{
    m_job.abandon();
    m_built = {};
    m_other.reset();
    Q_EMIT pictureChanged();
}

void MeshSession::rebuild()
{
    m_isCurrent = false;
    m_otherJob.abandon();
    m_otherPolygons.reset();
    redraw();
}

void MeshSession::redraw()
{
    if (m_isShown && m_document.level() != nullptr) {
        m_view.focus = m_lookedAt;
        m_builtAgent = agent();
        m_job.start(
            m_isCurrent ? "Drawing the navmesh" : "Building the navmesh",
            [known = m_isCurrent ? m_built.flooded : FloodedMesh(), navigators = m_document.navigators(),
             level = m_document.project().levels.at(m_document.focus().level), body = m_builtAgent,
             view = m_view](Progress& progress) {
                Built built;
                if (!level->hasVoxels()) {
                    built.navigator = navigators->navigatorFor(*level, body);
                    built.picture = drawNavigation(*level, *built.navigator, view, progress);
                } else {
                    built.flooded = known.mesh ? known : meshFor(*level, body, *navigators, &progress);
                    if (built.flooded.mesh) {
                        built.counts = countsOf(built.flooded);
                        MeshView inVoxels = view;
                        inVoxels.focus = level->scale.toVoxels(view.focus);
                        built.picture = drawStage(built.flooded, inVoxels, progress);
                        built.picture.overlay.scale(level->scale.size);
                        if (built.picture.detailReach)
                            *built.picture.detailReach *= level->scale.size;
                    }
                }
                return progress.cancelled() ? Built() : std::move(built);
            },
            [this](Built built) {
                m_built = std::move(built);
                m_isCurrent = m_built.flooded.mesh != nullptr;
                if (m_isCurrent && !m_otherPolygons && !m_otherJob.isBusy())
                    countOtherFill();
                Q_EMIT pictureChanged();
                Q_EMIT changed();
                lookAt(m_lookedAt);
            });
    }
    Q_EMIT changed();
}

void MeshSession::countOtherFill()
{
    using Counted = std::pair<std::shared_ptr<const NavMesh>, std::optional<std::size_t>>;
    m_otherJob.start(
        "Trying the other fill",
        [flooded = m_built.flooded, earlier = m_other](Progress& progress) {
            const FloodedMesh other = withOtherFill(flooded, earlier.get(), progress);
            return other.mesh ? Counted(other.mesh, countsOf(other).polygons)
                              : Counted(earlier, std::nullopt);
        },
        [this](Counted counted) {
            std::tie(m_other, m_otherPolygons) = std::move(counted);
            Q_EMIT changed();
        });
}

} // namespace waywright
