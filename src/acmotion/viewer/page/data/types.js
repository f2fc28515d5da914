/**
 * What Python sends. Distances are metres, with z up. A "point" is measured from the south-west
 * corner of the whole map; a "pose" is x y z and then a rotation w x y z.
 *
 * @typedef {object} MaterialData
 * @property {?number} picture
 * @property {number} opacity
 * @property {number} holeAlpha A texel with less alpha is not drawn.
 * @property {boolean} blended
 * @property {boolean} additive
 * @property {number} glow The colour of its own light.
 *
 * @typedef {object} Triangles A corner has three numbers, a colour, and two `uvs` if any has.
 * @property {number[]} corners
 * @property {number[]} colours
 * @property {number[]} uvs
 *
 * @typedef {(Triangles & {material: MaterialData})[]} MeshData
 * @typedef {number[]} Piece A mesh's index, a pose in the landblock, and a scale on three axes.
 * @typedef {number[][]} Clip For each frame, every part's pose relative to the object.
 *
 * @typedef {object} FigureData
 * @property {number[][]} parts Each is a mesh's index and a scale on three axes.
 * @property {number} height
 * @property {boolean} tinted Whether it takes the colour of the object's kind.
 *
 * @typedef {object} LandData
 * @property {number} block
 * @property {boolean} dungeon
 * @property {MeshData} ground
 * @property {Piece[]} buildings
 * @property {Piece[]} rooms
 * @property {Piece[]} fixtures
 *
 * @typedef {object} Assets Each list continues the one in the previous delivery.
 * @property {string[]} pictures PNG files, in base64.
 * @property {MeshData[]} meshes
 * @property {FigureData[]} figures
 * @property {Clip[]} clips
 * @property {LandData[]} lands
 * @property {{block: number, tiles: number[]}[]} floors The x y z of each one-metre tile.
 *
 * @typedef {object} Motion
 * @property {string} stance
 * @property {?string} forward
 * @property {?string} sidestep
 * @property {?string} turn
 * @property {string[]} pending
 * @property {?string} goal
 * @property {?string} stuckTo
 *
 * @typedef {object} State
 * @property {number} [figure]
 * @property {number} [clip]
 * @property {number} [rest] A clip of one frame, for the parts that `clip` does not cover.
 * @property {number} scale
 * @property {boolean} grounded
 * @property {boolean} hidden
 * @property {[string, number, number, number][]} queue Animation, low and high frames, rate.
 * @property {number[][]} waypoints Points.
 * @property {Motion} [motion]
 *
 * @typedef {object} Actor One object at one moment.
 * @property {string} id
 * @property {string} name
 * @property {"self" | "player" | "creature" | "missile" | "item"} kind
 * @property {number} cell
 * @property {number[]} pose In the cell's landblock.
 * @property {number} speed
 * @property {number} frame
 * @property {State} state
 * @property {Report["by"]} [ghost] If this is only where it was said to be, who said so.
 *
 * @typedef {{time: number, tick: number}} Timed The page adds `tick`, the first that shows it.
 * @typedef {Timed & {type: string} & Record<string, unknown>} Message
 *
 * @typedef {object} ReportFields
 * @property {"server" | "client"} by
 * @property {number[]} reported A point.
 * @property {number[]} rotation
 * @property {number[]} [simulated] The point at which the engine had it, if that is a miss.
 * @property {boolean} [teleport]
 * @typedef {Timed & ReportFields} Report
 *
 * @typedef {object} Finding
 * @property {string} kind
 * @property {"info" | "warning" | "error"} severity
 * @property {number} time
 * @property {number} end_time
 * @property {string} object_id
 * @property {string} name
 * @property {number} packet
 * @property {number} distance_m
 * @property {string} loc
 * @property {string} message
 * @property {string} blame
 * @property {{packet: number, time: number, note: string}[]} evidence
 * @property {string} track The id of its object in this page.
 * @property {number[][]} ends The two points that its size is measured between.
 *
 * @typedef {[offset: number, length: number]} Column
 * @typedef {{gaps: Column, values: Column}} PackedChanges
 *
 * @typedef {object} PackedObject
 * @property {string} id
 * @property {string} name
 * @property {Actor["kind"]} kind
 * @property {PackedChanges} cells
 * @property {PackedChanges} frames
 * @property {PackedChanges} states
 * @property {Column} places A pose and a speed for each entry of `cells`.
 * @property {Message[]} messages
 * @property {Report[]} reports
 *
 * @typedef {object} RecordingHeader
 * @property {string} title
 * @property {string[]} badges
 * @property {Finding[]} findings
 * @property {?number} dt The length of a scenario's tick.
 * @property {number[][][]} way The points of a route, from each teleport to the next.
 * @property {Column} times
 * @property {PackedObject[]} objects
 * @property {State[]} states
 * @property {Assets} assets
 */
export {};
