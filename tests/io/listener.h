#pragma once

#include <QByteArray>

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <stdexcept>
#include <string>

namespace fellwalk::testing {

/// A port of this test's own, on this machine, that notes whether anything connects to it.
class Listener {
public:
    Listener()
    {
        sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
        socklen_t size = sizeof address;
        auto* name = reinterpret_cast<sockaddr*>(&address);
        if (bind(m_socket, name, size) != 0 || listen(m_socket, 8) != 0 || getsockname(m_socket, name, &size) != 0) {
            throw std::runtime_error("there is no port to listen on");
        }
        m_port = ntohs(address.sin_port);

        // Should a download be tried, it must come straight to this port, and give up soon.
        qputenv("no_proxy", "*");
        qputenv("GDAL_HTTP_TIMEOUT", "1");
    }
    ~Listener() { close(m_socket); }
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;

    [[nodiscard]] std::string address() const { return "http://127.0.0.1:" + std::to_string(m_port) + "/map.tif"; }

    [[nodiscard]] bool wasCalled() const
    {
        pollfd waiting{m_socket, POLLIN, 0};
        return poll(&waiting, 1, 0) > 0;
    }

private:
    int m_socket = socket(AF_INET, SOCK_STREAM, 0);
    int m_port = 0;
};

}  // namespace fellwalk::testing
