#include "core/link/messages.h"

#include "core/formats/recordings/recording_format.h"
#include "core/simulation/archived_fields.h"

#include <fmt/format.h>

namespace waywright {

namespace {

constexpr int linkVersion = 1;

/// The token and the two versions. It never changes, so that any two releases can tell that they differ.
using Hello = std::tuple<std::string, int, int>;

template <typename Content>
Result<Content> contentIn(const LinkMessage& message, char kind)
{
    try {
        ArchiveReader::require(message.kind == kind, "it is of an unknown kind");
        return ArchiveReader(message.content, 0).takeLast<Content>();
    } catch (const MalformedBytes& fault) {
        return failure({}, fmt::format("a message cannot be read: {}", fault.how));
    }
}

/// In a time that does not tell how much of it is right.
bool isSameSecret(std::string_view given, std::string_view secret)
{
    unsigned difference = given.size() == secret.size() ? 0 : 1;
    for (std::size_t i = 0; i < std::min(given.size(), secret.size()); ++i)
        difference |= static_cast<unsigned char>(given[i] ^ secret[i]);
    return difference == 0;
}

} // namespace

std::string helloWith(const std::string& token)
{
    return framedBlock(LinkMessage::hello, archived(Hello{token, linkVersion, simulationRevision}));
}

std::string messageOf(const LinkRequest& request)
{
    return framedBlock(LinkMessage::request, archived(request));
}

std::string messageOf(const LinkNews& news)
{
    return framedBlock(LinkMessage::news, archived(news));
}

std::string farewellWith(std::string_view reason)
{
    return framedBlock(LinkMessage::farewell, reason);
}

Result<void> checkHello(const LinkMessage& message, std::string_view token)
{
    const auto hello = contentIn<Hello>(message, LinkMessage::hello);
    if (!hello)
        return failure(hello.error());
    const auto& [given, version, revision] = *hello;
    if (!isSameSecret(given, token))
        return failure({}, "the token is wrong");
    if (version != linkVersion || revision != simulationRevision)
        return failure({}, fmt::format("the game has another version of Waywright: its link is {}.{}, and "
                                       "this one is {}.{}; use the same release for both",
                                       linkVersion, simulationRevision, version, revision));
    return {};
}

Result<LinkRequest> requestIn(const LinkMessage& message)
{
    return contentIn<LinkRequest>(message, LinkMessage::request);
}

Result<LinkNews> newsIn(const LinkMessage& message)
{
    return contentIn<LinkNews>(message, LinkMessage::news);
}

} // namespace waywright
