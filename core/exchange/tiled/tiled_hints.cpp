#include "core/exchange/tiled/tiled_hints.h"

#include "core/base/text.h"

namespace waywright {

namespace {

TiledHint hintOfWords(std::string_view name, bool isTopDown)
{
    using enum TiledHint;
    const std::array<std::pair<TiledHint, std::string_view>, 11> vocabulary{{
        {Scenery, "background,back "
                  "ground,bg,backdrop,deco,decor,decoration,detail,parallax,overlay,shading,shadow,light,"
                  "lighting,non solid,no collision"},
        {Hazard, "hazard,spike,lava,acid,trap,danger,deadly,lethal,death,kill,killing,don t touch"},
        {Ladder, "ladder,climbable,vine,rope"},
        {OneWay, "one way,oneway,jump through,jumpthrough,jump thru,semi solid,semisolid,floating"},
        {Pickup, "coin,gem,star,key,fruit,item,pickup,pick up,powerup,power "
                 "up,collectible,collectable,bonus,enemy,enemies"},
        {Collision, "solid,collision,collider,collide,collidable,obstacle,blocked,blocking"},
        {Platform, "platform"},
        {Scenery, "foreground,fore ground,fg,sky,cloud"},
        {Pickup, "player,spawn,goal,checkpoint,trigger,camera"},
        {isTopDown ? Hazard : Scenery, "water"},
        {isTopDown ? Collision : Ground, "wall,brick"},
    }};
    for (const auto& [hint, words] : vocabulary) {
        if (hasWordOf(name, words))
            return hint;
    }
    return hasWordOf(name, "ground,floor,terrain") ? (isTopDown ? Pickup : Ground) : None;
}

TiledMark markOfProperty(const Data& property, bool isTopDown)
{
    if (hasWordOf(property.key, "body type,bodytype"))
        return {.collides = property.text == "static"};
    const auto isOn =
        property.text == "1" || property.text == "0" ? property.text == "1" : parseBoolean(property.text);
    if (!isOn)
        return {hasWordOf(property.key, "kind,type,collision") ? hintOfWords(property.text, isTopDown)
                                                               : TiledHint::None};
    const TiledHint hint = hintOfWords(property.key, isTopDown);
    if (hint == TiledHint::Collision)
        return {.collides = isOn};
    return {*isOn && hint > TiledHint::Pickup ? hint : TiledHint::None};
}

} // namespace

void TiledMark::fillFrom(const TiledMark& weaker)
{
    if (hint == TiledHint::None)
        hint = weaker.hint;
    if (!collides)
        collides = weaker.collides;
}

std::optional<SideShape::Kind> TiledMark::kind() const
{
    using enum SideShape::Kind;
    if (hint == TiledHint::Hazard || hint == TiledHint::Ladder)
        return hint == TiledHint::Hazard ? Hazard : Ladder;
    if (!collides && hint == TiledHint::None)
        return std::nullopt;
    if (!collides.value_or(hint >= TiledHint::OneWay))
        return Backdrop;
    return hint == TiledHint::OneWay ? Platform : Solid;
}

TiledMark markOf(const TiledLabels& labels, bool isTopDown)
{
    TiledMark mark;
    for (const Data& property : labels.properties.children)
        mark.fillFrom(markOfProperty(property, isTopDown));
    mark.fillFrom({hintOfWords(labels.type, isTopDown)});
    // As a class it sets something apart from plain ground, where "platform 3" only names a piece of that.
    if (mark.hint == TiledHint::Platform)
        mark.hint = TiledHint::OneWay;
    mark.fillFrom({hintOfWords(labels.name, isTopDown)});
    return mark;
}

} // namespace waywright
