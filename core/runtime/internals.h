#pragma once

#include "waywright/runtime.h"

namespace waywright::runtime {

/// The library's own way between a handle and what it refers to.
struct Internals {
    template <typename Handle>
    static const std::shared_ptr<typename Handle::Impl>& of(const Handle& handle)
    {
        return handle.m_impl;
    }

    template <typename Handle>
    static Handle handleOf(std::shared_ptr<typename Handle::Impl> impl)
    {
        return Handle(std::move(impl));
    }
};

} // namespace waywright::runtime
