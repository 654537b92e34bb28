uniform vec4 eye;
uniform vec2 pixelSize;
uniform float globeRadius; // 0 unless the level is a planet.

// What a wall hides shows faintly, but not what the whole planet does.
bool isBeyondHorizon(vec3 point)
{
    vec3 way = point - eye.xyz;
    float nearest = -dot(eye.xyz, way) / dot(way, way);
    return nearest > 0.0 && nearest < 1.0 && length(eye.xyz + way * nearest) < globeRadius;
}

// Slides a point toward the eye, which moves no pixel, so that a slope of a planet cannot cut into a mark on it.
vec3 clearOfSlopes(vec3 point, float pixels)
{
    return globeRadius > 0.0 ? mix(point, eye.xyz, pixels * pixelSize.y) : point;
}
