#pragma once

#include <assimp/LogStream.hpp>

#include <filesystem>
#include <string>

namespace fellwalk::importer {

/// Keeps the first message by which assimp admits that it left out part of a file, and went on.
class Losses final : public Assimp::LogStream {
public:
    void write(const char* message) override;

    /// Empty if nothing was lost.
    [[nodiscard]] const std::string& first() const { return m_first; }

private:
    std::string m_first;
};

/// A cause for the user, from assimp's words on a model in `folder`.
[[nodiscard]] std::string causeOf(std::string fault, const std::filesystem::path& folder);

}  // namespace fellwalk::importer
