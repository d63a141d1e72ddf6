const twice = (target, key, descriptor) => ({ ...descriptor, value() { return descriptor.value.call(this) * 2 } })
export default @(type => class extends type { extra = true }) class { @twice value() { return 2 } }
