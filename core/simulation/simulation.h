#pragma once

#include "core/motion/cameras.h"
#include "core/motion/flyer.h"
#include "core/motion/input.h"
#include "core/motion/walker.h"
#include "core/simulation/placement.h"
#include "core/simulation/script.h"
#include "core/simulation/snapshot.h"
#include "core/simulation/trail.h"

#include <memory>
#include <span>
#include <variant>

namespace fellwalk {

/// The walker that the settings ask for.
[[nodiscard]] Build buildOf(const Settings& settings);

/// A viewer in a world. The window, `replay` and the tests all drive this. It reads no clock and no keys.
class Simulation {
public:
    static constexpr double tick = 1.0 / 120.0;  // seconds

    /// Starts at `settings.placement`. Throws NoGroundError. `now` is for a sun that follows the clock.
    Simulation(std::shared_ptr<const World> world, const Settings& settings, Instant now = {});

    /// The same on a terrain with no layers.
    Simulation(std::shared_ptr<const Terrain> terrain, const Settings& settings, Instant now = {});

    [[nodiscard]] const std::shared_ptr<const World>& world() const { return m_world; }
    [[nodiscard]] const std::shared_ptr<const Terrain>& terrain() const;
    [[nodiscard]] const Settings& settings() const;
    [[nodiscard]] Snapshot snapshot() const;
    [[nodiscard]] Readout readout() const;

    /// Where the viewer is now, in the form that puts it back there.
    [[nodiscard]] Placement placement() const;

    /// One frame. Runs whole ticks, and keeps the rest for later; a snapshot shows the rest too.
    /// A caller that follows a clock should cap `seconds`, so that a stall does not become a leap.
    void advance(double seconds, const Input& input);

    /// One frame, over which the input changes.
    void advance(std::span<const ScriptStep> steps);

    /// Takes effect at once, and leaves the viewer safely on or over the ground. A changed `placement` moves it there,
    /// or throws NoGroundError and changes nothing. `import` is only recorded: loading is the caller's.
    void apply(const Settings& settings);

    /// Moves the viewer. Throws NoGroundError and changes nothing.
    void place(const Placement& placement);

    /// The same as a frame of motion that took `seconds`, so the trail goes on. With none, it records a jump.
    void carry(const Placement& placement, double seconds);

    /// Swaps the world. The viewer keeps its map position if the maps mostly overlap, else its share of the way
    /// across, and is put on the nearest ground.
    void reload(std::shared_ptr<const World> world);
    void reload(std::shared_ptr<const Terrain> terrain);

    /// Swaps the layers on the same terrain. The viewer and its trail stay where they are, unless a solid now holds the
    /// viewer, which then stands on top.
    void setLayers(std::vector<Layer> layers);

    /// A move of the mouse, in degrees to the right and upward. In the overview it orbits.
    void look(double yaw, double pitch);

    /// Takes the flyer's roll and pitch away.
    void level();

    /// Turns towards the best view.
    void faceBestView();

    /// In the overview, multiplies the camera's distance.
    void zoomOverview(double factor);

    /// The view's width over its height, so that the overview frames the whole terrain.
    void setAspect(double aspect);

    void setNow(Instant now);
    void clearTrail();

private:
    /// Everything that a tick changes.
    struct Moment {
        std::variant<Walker, Flyer> viewer;
        MotionLog log;
    };

    void runTick(Moment& moment, double seconds) const;
    void run(const ScriptStep& step);
    void commitPartTick();
    void setViewer(const std::variant<Walker, Flyer>& viewer);
    void putOn(const SurfacePoint& ground, const Attitude& attitude, std::optional<double> above);

    [[nodiscard]] Pose eye() const;
    [[nodiscard]] double interpolationLift(double exaggeration) const;
    [[nodiscard]] Attitude attitude() const;
    [[nodiscard]] SurfacePoint groundUnderfoot() const;
    [[nodiscard]] double setSpeed() const;
    [[nodiscard]] Pose camera() const;

    std::shared_ptr<const World> m_world;
    std::shared_ptr<const Surface> m_ground;   ///< In world space, as is the next.
    std::shared_ptr<const Surface> m_preview;  ///< For what is only looked at.
    Settings m_settings;
    Instant m_now;

    Moment m_ticked;  ///< After the last whole tick.
    Moment m_shown;   ///< After the part of a tick that is left over, too. The next frame throws it away.
    double m_leftOver = 0.0;
    Input m_input;
    double m_speed = 0.0;

    Overview m_overview;
    Trail m_trail;
};

}  // namespace fellwalk
