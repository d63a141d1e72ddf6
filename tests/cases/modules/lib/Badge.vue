<template functional>
  <b :class="$style.loud"><slot />{{ props.user?.name ?? 'nobody' }}</b>
</template>
<style module>.loud { color: red }</style>
