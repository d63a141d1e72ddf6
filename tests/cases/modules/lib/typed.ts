import Square, { Shape, Kind, Size, Units, log } from './shapes.js'
import { Missing } from './types-only'
import legacy = require('./legacy')
const shape: Shape | Missing = new Square(3)
export = [shape.area(), Object.keys(shape), Kind[0], Kind.Square, Size.Large, Units.metre, log, legacy()]
