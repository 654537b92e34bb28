#pragma once

#include "core/formats/export/export_format.h"
#include "core/level/input.h"

// What a game and an editor say to each other. The layout is in docs/formats/recordings.md.

namespace waywright {

/// It is framed as a block of a recording is, and a game's blocks are messages too.
struct LinkMessage {
    static constexpr char hello = 'H';
    static constexpr char request = 'R';
    static constexpr char news = 'N';
    static constexpr char farewell = 'X'; ///< Plain text, so that any version can read why.

    char kind = 0;
    std::string content;
};

struct Heartbeat {
    void fields(auto& /*archive*/) {}
};

struct Pause {
    bool isOn = true;

    void fields(auto& archive) { archive(isOn); }
};

/// One tick, and then a pause.
struct SingleStep {
    void fields(auto& /*archive*/) {}
};

struct PushedExport {
    std::vector<std::pair<std::string, std::string>> files;

    void fields(auto& archive) { archive(files); }
};

using LinkRequest = std::variant<Heartbeat, Pause, SingleStep, Input, PushedExport>;

struct Welcome {
    bool isWatchOnly = false;

    void fields(auto& archive) { archive(isWatchOnly); }
};

/// Text is what came of a request.
using LinkNews = std::variant<Welcome, Pause, std::string>;

std::string helloWith(const std::string& token);
std::string messageOf(const LinkRequest& request);
std::string messageOf(const LinkNews& news);
std::string farewellWith(std::string_view reason);

/// Fails, with what the sender is to be told, unless it is a hello of this version with the token.
Result<void> checkHello(const LinkMessage& message, std::string_view token);
Result<LinkRequest> requestIn(const LinkMessage& message);
Result<LinkNews> newsIn(const LinkMessage& message);

} // namespace waywright
