#pragma once

#include "base/bytes.hpp"
#include "topoprint/matching/matcher.hpp"

namespace topoprint {

enum class TemplateFormat {
  tpt,  ///< Our own. The others hold the minutiae of the main finger.
  iso,
  xyt,
};

inline constexpr std::array<Named<TemplateFormat>, 3> kTemplateFormats{
    {{"tpt", TemplateFormat::tpt}, {"iso", TemplateFormat::iso}, {"xyt", TemplateFormat::xyt}}};

Bytes format_template(const Template& found, TemplateFormat format, const Matcher& matcher);

}  // namespace topoprint
