#include "widgets/map/happening_overlay.h"

#include "core/base/text.h"
#include "core/debugger/player_standing.h"
#include "widgets/map/surface.h"
#include "widgets/theme/theme.h"

namespace waywright {
namespace {

constexpr double secondsOfTracer = 0.25;
constexpr double secondsOfMark = 0.8;

/// `share` is of its height.
glm::dvec3 pointOnBody(const Surface& surface, const Run& run, EntityId id, double share)
{
    return surface.raised(run.state().actors[id].walker.position(),
                          share * run.loaded().roles[id].agent.height);
}

void drawHit(Overlay& overlay, const Surface& surface, const Run& run, EntityId attacker, const Hit& hit,
             double age, bool isPlayView)
{
    constexpr QRgb tracerColor = 0xfffff6d0;
    constexpr QRgb woundColor = 0xffff5a4a;
    if (!run.state().isPresent(hit.target))
        return;
    if (age < secondsOfTracer)
        overlay.lines.push_back({pointOnBody(surface, run, attacker, 0.7),
                                 pointOnBody(surface, run, hit.target, 0.6), rgba(tracerColor), 3.5F});
    // A player takes any red figure for harm of their own.
    if (!isPlayView || hit.target == run.state().player)
        overlay.labels.push_back({pointOnBody(surface, run, hit.target, 1),
                                  qt("−" + formatRounded(hit.damage)),
                                  qt(formatRounded(hit.healthLeft) + " left"), woundColor});
}

void drawNoise(Overlay& overlay, const Surface& surface, const Raising& noise, double age)
{
    const glm::dvec3 centre = surface.pointOf(noise.place);
    const double share = age / secondsOfMark;
    for (const double ring : {1.0, 0.6, 0.2})
        surface.drawCircle(overlay, centre, ring * noise.radius * std::lerp(0.15, 1, share),
                           rgba(Qt::white, static_cast<float>(1 - share / 2)));
}

QString asSpeech(const std::string& line)
{
    constexpr int mostLetters = 60;
    const QString text = qt(line).simplified();
    return "“" + (text.size() > mostLetters ? text.first(mostLetters - 1) + "…" : text) + "”";
}

} // namespace

void drawHappenings(Overlay& overlay, const Surface& surface, const Run& run, bool isPlayView)
{
    constexpr std::size_t mostNoises = 50;
    std::size_t noises = 0;
    for (const PlayerStanding::Line& line : recentLinesOf(run)) {
        if (run.state().isPresent(line.speaker) && !(isPlayView && isAllyOfPlayer(run.now(), line.speaker)))
            overlay.labels.push_back(
                {pointOnBody(surface, run, line.speaker, 1.1), asSpeech(line.text), {}, Qt::white});
    }
    for (const Happening& happening :
         run.history().between(run.tick() - run.loaded().ticksIn(secondsOfMark) + 1, run.tick())) {
        if (!run.state().isPresent(happening.actor))
            continue;
        const double age = static_cast<double>(run.tick() - happening.tick) / run.loaded().tickRate;

        if (const auto* hit = std::get_if<Hit>(&happening.detail))
            drawHit(overlay, surface, run, happening.actor, *hit, age, isPlayView);
        if (const auto* raising = std::get_if<Raising>(&happening.detail);
            raising != nullptr && raising->audience == Raising::Audience::Earshot && noises++ < mostNoises)
            drawNoise(overlay, surface, *raising, age);
    }
}

} // namespace waywright
