export const greet = name => `hello ${name}`
export default 'real default'
