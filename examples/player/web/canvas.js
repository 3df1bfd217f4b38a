// canvas.h on Canvas 2D, as an Emscripten library. A page has one canvas, so the first argument of
// each call is ignored. WebAssembly passes a struct by its address, and returns one through an
// address that comes before the arguments. There is no canvas_picture(), which only emulators use.
mergeInto(LibraryManager.library, {
    $pen: {
        context: null,
        depth: 0,
        floats: function (address, count) {
            return HEAPF32.subarray(address >> 2, (address >> 2) + count);
        },
        css: function (color) {
            return '#' + (color >>> 0).toString(16).padStart(8, '0');
        },
        // `trace` adds to a new path.
        fill: function (color, trace) {
            pen.context.beginPath();
            trace(pen.context);
            pen.context.fillStyle = pen.css(color);
            pen.context.fill();
        },
        stroke: function (color, width, trace) {
            if (width > 0) {
                pen.context.beginPath();
                trace(pen.context);
                pen.context.strokeStyle = pen.css(color);
                pen.context.lineWidth = width;
                pen.context.stroke();
            }
        },
        tracePoints: function (path, points, count) {
            const numbers = pen.floats(points, 2 * count);
            for (let i = 0; i < numbers.length; i += 2) {
                path.lineTo(numbers[i], numbers[i + 1]);
            }
        },
        // Moves an upright area's edges to whole pixels, so that areas that touch leave no seam.
        snap: function (area) {
            const [x, y, width, height] = pen.floats(area, 4);
            const {a, b, c, d, e, f} = pen.context.getTransform();
            if (b !== 0 || c !== 0 || !(a > 0 && d > 0 && width > 0 && height > 0)) {
                return [x, y, Math.max(width, 0), Math.max(height, 0)];
            }
            const left = Math.round(a * x + e), top = Math.round(d * y + f);
            return [
                (left - e) / a,
                (top - f) / d,
                Math.max(Math.round(a * (x + width) + e) - left, 1) / a,
                Math.max(Math.round(d * (y + height) + f) - top, 1) / d,
            ];
        },
        // Reads a text_style, and cuts the text into lines.
        typeset: function (style, text) {
            const [size, , , , wrapWidth] = pen.floats(style, 5);
            const [, color, face, align, , shadow] = HEAPU32.subarray(style >> 2, (style >> 2) + 6);
            const sans = 'Inter, "Noto Sans", system-ui, sans-serif';
            const family = [sans, sans, '"JetBrains Mono", ui-monospace, monospace'][face];
            pen.context.font = `${[500, 700, 400][face]} ${size}px ${family}`;
            const measure = line => pen.context.measureText(line).width;
            const lines = [];
            for (const paragraph of text && size > 0 ? UTF8ToString(text).split('\n') : []) {
                const [first, ...words] = wrapWidth > 0 ? paragraph.split(' ') : [paragraph];
                lines.push(first);
                for (const word of words) {
                    const longer = `${lines[lines.length - 1]} ${word}`;
                    if (measure(longer) > wrapWidth) {
                        lines.push(word);
                    } else {
                        lines[lines.length - 1] = longer;
                    }
                }
            }
            const lineHeight = size * 1.25;
            const extent = [Math.max(0, ...lines.map(measure)), lines.length * lineHeight];
            return {size, color, align, shadow, lines, lineHeight, extent};
        },
    },

    canvas_begin__deps: ['$pen'],
    canvas_begin: function (_, scale, background) {
        const context = pen.context = Module['canvas'].getContext('2d', {alpha: false});
        context.resetTransform();
        context.fillStyle = pen.css(background);
        context.fillRect(0, 0, context.canvas.width, context.canvas.height);
        context.scale(scale, scale);
        context.lineCap = context.lineJoin = 'round';
    },
    canvas_push: function (_, origin, angle, scale) {
        pen.depth++;
        pen.context.save();
        pen.context.translate(...pen.floats(origin, 2));
        pen.context.rotate(angle);
        pen.context.scale(...pen.floats(scale, 2));
    },
    canvas_push_clip: function (_, area) {
        pen.depth++;
        pen.context.save();
        pen.context.beginPath();
        pen.context.rect(...pen.snap(area));
        pen.context.clip();
    },
    canvas_pop: function () {
        pen.depth = Math.max(pen.depth - 1, 0);
        pen.context.restore();
    },
    canvas_pop_all: function () {
        for (; pen.depth > 0; pen.depth--) {
            pen.context.restore();
        }
    },

    canvas_rect: function (_, area, radius, fill) {
        const [x, y, width, height] = pen.floats(area, 4);
        if (!(radius > 0)) {
            pen.context.fillStyle = pen.css(fill);
            pen.context.fillRect(...pen.snap(area));
        } else if (width > 0 && height > 0) {
            pen.fill(fill, path => path.roundRect(x, y, width, height, radius));
        }
    },
    canvas_rect_outline: function (_, area, radius, width, stroke) {
        pen.context.lineJoin = 'miter';
        pen.stroke(stroke, width, path => path.roundRect(...pen.floats(area, 4), Math.max(radius, 0)));
        pen.context.lineJoin = 'round';
    },
    canvas_gradient: function (_, area, top, bottom) {
        const [x, y, width, height] = pen.snap(area);
        if (Number.isFinite(y + height)) {
            const gradient = pen.context.createLinearGradient(0, y, 0, y + height);
            gradient.addColorStop(0, pen.css(top));
            gradient.addColorStop(1, pen.css(bottom));
            pen.context.fillStyle = gradient;
            pen.context.fillRect(x, y, width, height);
        }
    },
    canvas_circle: function (_, center, radius, fill) {
        if (radius > 0) {
            pen.fill(fill, path => path.arc(...pen.floats(center, 2), radius, 0, 2 * Math.PI));
        }
    },
    canvas_ellipse: function (_, center, radii, fill) {
        const [across, down] = pen.floats(radii, 2);
        if (across > 0 && down > 0) {
            pen.fill(fill, path => path.ellipse(...pen.floats(center, 2), across, down, 0, 0, 2 * Math.PI));
        }
    },
    canvas_glow: function (_, center, radius, fill) {
        const [x, y] = pen.floats(center, 2);
        if (radius > 0 && Number.isFinite(x + y + radius)) {
            const gradient = pen.context.createRadialGradient(x, y, 0, x, y, radius);
            for (let near = 0; near <= 1; near += 1 / 8) {
                const opacity = (fill & 0xFF) * near * near * (3 - 2 * near);
                gradient.addColorStop(1 - near, pen.css(fill & ~0xFF | opacity));
            }
            pen.context.fillStyle = gradient;
            pen.context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
        }
    },
    canvas_polygon: function (_, corners, count, fill) {
        pen.fill(fill, path => pen.tracePoints(path, corners, count));
    },
    canvas_line: function (_, from, to, width, stroke) {
        pen.stroke(stroke, width, path => {
            path.moveTo(...pen.floats(from, 2));
            path.lineTo(...pen.floats(to, 2));
        });
    },
    canvas_polyline: function (_, points, count, width, stroke) {
        pen.stroke(stroke, width, path => pen.tracePoints(path, points, count));
    },
    canvas_arc: function (_, center, radius, from, to, width, stroke) {
        if (radius > 0) {
            pen.stroke(stroke, width, path => path.arc(...pen.floats(center, 2), radius, from, to, to < from));
        }
    },

    canvas_text: function (extent, _, at, style, text) {
        const set = pen.typeset(style, text);
        const [x, y] = pen.floats(at, 2);
        const write = (color, drop) => {
            pen.context.fillStyle = pen.css(color);
            // The baseline is about this far below the middle of a line.
            const first = y + drop + 0.36 * set.size;
            set.lines.forEach((line, i) => pen.context.fillText(line, x + drop / 2, first + i * set.lineHeight));
        };
        pen.context.textAlign = ['left', 'center', 'right'][set.align];
        if (set.shadow) {
            write(set.shadow, Math.max(1, set.size / 14));
        }
        write(set.color, 0);
        HEAPF32.set(set.extent, extent >> 2);
    },
    canvas_text_size: function (extent, _, style, text) {
        HEAPF32.set(pen.typeset(style, text).extent, extent >> 2);
    },
});
