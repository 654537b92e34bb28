#include "core/link/link_server.h"

#include "core/formats/recordings/recording_format.h"
#include "core/link/channel.h"

#include <asio/post.hpp>
#include <fmt/format.h>

#include <random>
#include <thread>

namespace waywright {

namespace {

std::string randomHex(int words)
{
    std::random_device entropy;
    std::string text;
    while (words-- > 0)
        text += fmt::format("{:08x}", entropy());
    return text;
}

class TcpLinkServer final : public LinkServer {
public:
    /// It throws a `std::system_error`.
    explicit TcpLinkServer(Options options) : m_options(std::move(options))
    {
        const asio::ip::address loopback = asio::ip::address_v4::loopback();
        const asio::ip::address address =
            m_options.address.empty() ? loopback : asio::ip::make_address(m_options.address);
        m_acceptor = {m_context, {address, static_cast<std::uint16_t>(m_options.port)}};
        const asio::ip::address reached = !address.is_unspecified() ? address
                                          : address.is_v4()         ? loopback
                                                                    : asio::ip::address_v6::loopback();
        m_game = {m_options.name, m_options.level, reached.to_string(), m_acceptor.local_endpoint().port(),
                  randomHex(4)};
    }

    ~TcpLinkServer() override
    {
        if (!m_thread.joinable())
            return;
        asio::post(m_context, [this] { shutDown(); });
        m_thread.join();
        std::error_code gone;
        std::filesystem::remove(m_game.file, gone);
    }

    Result<void> start(const Path& folder)
    {
        m_game.file = folder / (randomHex(2) + ".yaml");
        return writeRunningGame(m_game).map([this] {
            accept();
            keepWatch();
            m_thread = std::thread([this] { run(); });
        });
    }

    [[nodiscard]] const RunningGame& game() const override { return m_game; }

    std::vector<Mail> takeMail() override
    {
        if (!m_hasMail)
            return {};
        const std::scoped_lock lock(m_mutex);
        m_hasMail = false;
        m_bytesOfMail = 0;
        return std::exchange(m_mail, {});
    }

    void send(Visit visit, std::size_t size, std::function<Result<std::string>()> make) override
    {
        constexpr std::size_t overhead = 512;
        if (m_bytesPosted > m_options.mostBytesWaiting)
            make = nullptr;
        m_bytesPosted += size + overhead;
        asio::post(m_context, [this, visit, size, made = std::move(make)] {
            m_bytesPosted -= size + overhead;
            if (!m_editor || visit.number != m_visits)
                return;
            const bool keepsUp = made && m_editor->bytesWaiting() <= m_options.mostBytesWaiting;
            auto message = keepsUp ? made() : failure({}, "the editor has fallen too far behind the game");
            message ? m_editor->send(std::move(*message)) : m_editor->close(message.error().message);
        });
    }

private:
    using Clock = std::chrono::steady_clock;

    struct Stranger {
        std::weak_ptr<Channel> channel;
        Clock::time_point since;
    };

    void run()
    {
        while (!m_context.stopped()) {
            try {
                m_context.run();
            } catch (const std::exception& error) {
                // Such as a want of memory, which must not end the game.
                if (m_editor)
                    m_editor->close(std::string("the game's link has failed: ") + error.what());
            }
        }
    }

    void shutDown()
    {
        std::error_code ignored;
        std::ignore = m_acceptor.close(ignored);
        // Time for the last ticks and the farewell to be written.
        const bool hadEditor = m_editor != nullptr;
        if (hadEditor)
            m_editor->close("the game has closed the link");
        m_isClosing = true;
        m_timer.expires_after(std::chrono::milliseconds(hadEditor ? 100 : 0));
        m_timer.async_wait([this](std::error_code) { m_context.stop(); });
    }

    void accept()
    {
        m_isAccepting = true;
        m_acceptor.async_accept([this](std::error_code error, asio::ip::tcp::socket socket) {
            constexpr std::size_t mostStrangers = 16;
            // After a failure, such as a want of descriptors, the watch tries again.
            m_isAccepting = false;
            if (error)
                return;
            // Those who have been turned away count too, while they linger.
            std::erase_if(m_strangers, [](const Stranger& stranger) { return stranger.channel.expired(); });
            if (m_strangers.size() < mostStrangers)
                meet(std::move(socket));
            accept();
        });
    }

    void meet(asio::ip::tcp::socket socket)
    {
        const auto channel = std::make_shared<Channel>(std::move(socket), "the editor");
        m_strangers.push_back({channel, Clock::now()});
        Channel* own = channel.get();
        channel->start(
            [this, own](const LinkMessage& message) {
                own == m_editor.get() ? hear(message) : greet(*own, message);
            },
            [this, own](const std::string&) {
                if (own != m_editor.get())
                    return;
                m_editor.reset();
                post(Visit{}, 0);
            });
    }

    void greet(Channel& channel, const LinkMessage& message)
    {
        if (const auto admitted = checkHello(message, m_game.token); !admitted) {
            channel.close(admitted.error().message);
            return;
        }
        if (m_editor && !m_isEditorSilent) {
            channel.close("another editor is attached to this game");
            return;
        }
        if (m_editor)
            m_editor->close("this editor did not answer, and another has taken its place");
        m_editor = channel.shared_from_this();
        m_editor->allowMessagesOf(m_options.isWatchOnly ? 1 << 16 : largestRecordingPart);
        m_editor->send(messageOf(LinkNews(Welcome{m_options.isWatchOnly})));
        m_lastHeard = Clock::now();
        m_isEditorSilent = false;
        post(Visit{++m_visits}, 0);
    }

    void hear(const LinkMessage& message)
    {
        m_lastHeard = Clock::now();
        m_isEditorSilent = false;
        auto request = requestIn(message);
        if (!request)
            m_editor->close(request.error().message);
        else if (std::holds_alternative<Heartbeat>(*request))
            return;
        else if (m_options.isWatchOnly)
            m_editor->close("the game allows only watching");
        else if (!post(std::move(*request), message.content.size()))
            m_editor->close("the game is not stepping, and too many requests are waiting");
    }

    bool post(Mail mail, std::size_t size)
    {
        constexpr std::size_t mostLetters = 4096;
        const std::scoped_lock lock(m_mutex);
        if (std::holds_alternative<Visit>(mail) && m_mail.size() >= mostLetters)
            m_mail.clear();
        else if (size > 0 && (m_mail.size() >= mostLetters || m_bytesOfMail > largestRecordingPart))
            return false;
        m_bytesOfMail += size;
        m_mail.push_back(std::move(mail));
        return m_hasMail = true;
    }

    void keepWatch()
    {
        const Clock::time_point now = Clock::now();
        for (const Stranger& stranger : m_strangers) {
            if (const auto channel = stranger.channel.lock();
                channel && channel != m_editor && now - stranger.since > m_options.patience)
                channel->close("no hello came in time");
        }
        if (m_editor && now - m_lastHeard > m_options.patience && !std::exchange(m_isEditorSilent, true))
            post(LinkRequest(Pause{false}), 0);
        if (now - m_lastPulse >= RunningGame::pulse) {
            m_lastPulse = now;
            std::error_code gone;
            std::filesystem::last_write_time(m_game.file, std::filesystem::file_time_type::clock::now(),
                                             gone);
        }
        if (!m_isAccepting)
            accept();
        m_timer.expires_after(m_options.patience / 20);
        m_timer.async_wait([this](std::error_code) {
            if (!m_isClosing)
                keepWatch();
        });
    }

    Options m_options;
    RunningGame m_game;

    // Only the link's thread uses these, once it runs.
    asio::io_context m_context;
    asio::ip::tcp::acceptor m_acceptor{m_context};
    asio::steady_timer m_timer{m_context};
    std::vector<Stranger> m_strangers;
    std::shared_ptr<Channel> m_editor;
    int m_visits = 0;
    bool m_isAccepting = false;
    bool m_isClosing = false;
    bool m_isEditorSilent = false;
    Clock::time_point m_lastHeard;
    Clock::time_point m_lastPulse = Clock::now();

    std::atomic<std::size_t> m_bytesPosted = 0;
    std::atomic<bool> m_hasMail = false;
    std::mutex m_mutex; ///< It guards the next two.
    std::vector<Mail> m_mail;
    std::size_t m_bytesOfMail = 0;

    std::thread m_thread;
};

} // namespace

Result<std::unique_ptr<LinkServer>> LinkServer::open(Options options)
{
    const auto folder = runningGamesFolder();
    if (!folder)
        return failure(folder.error());
    const std::string cannot =
        fmt::format("cannot listen on {}, port {}: ", options.address.empty() ? "loopback" : options.address,
                    options.port);
    if (options.port < 0 || options.port > std::numeric_limits<std::uint16_t>::max())
        return failure({}, cannot + "there is no such port");
    try {
        auto server = std::make_unique<TcpLinkServer>(std::move(options));
        if (const auto started = server->start(*folder); !started)
            return failure(started.error());
        return server;
    } catch (const std::system_error& error) {
        return failure({}, cannot + error.code().message());
    }
}

} // namespace waywright
