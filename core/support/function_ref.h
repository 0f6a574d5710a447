#pragma once

#include <concepts>
#include <type_traits>
#include <utility>

namespace fellwalk {

template <typename Signature>
class FunctionRef;

/// A borrowed callable, for visitors that cross a virtual call without allocating. Pass it down, never keep it.
template <typename Result, typename... Arguments>
class FunctionRef<Result(Arguments...)> {
public:
    template <typename Callable>
        requires(!std::same_as<Callable, FunctionRef> && std::is_invocable_r_v<Result, const Callable&, Arguments...>)
    FunctionRef(const Callable& callable) : m_callable(&callable), m_call(&call<Callable>)
    {
    }

    Result operator()(Arguments... arguments) const
    {
        return m_call(m_callable, std::forward<Arguments>(arguments)...);
    }

private:
    template <typename Callable>
    static Result call(const void* callable, Arguments... arguments)
    {
        return (*static_cast<const Callable*>(callable))(std::forward<Arguments>(arguments)...);
    }

    const void* m_callable;
    Result (*m_call)(const void*, Arguments...);
};

}  // namespace fellwalk
