export default 'real'
export const size = 2
