<script setup lang="ts">
import { ref } from 'vue'
import Badge from './Badge.vue'
const props = withDefaults(defineProps<{ step?: number }>(), { step: 2 })
const emit = defineEmits<{ (e: 'step', n: number): void }>()
const count = ref(0), color = ref('red')
const vMark = { bind: (el: HTMLElement) => el.setAttribute('marked', '') }
function step() { emit('step', count.value += props.step) }
</script>
<template>
  <p v-mark @click="step"><Badge>{{ count }}</Badge><img src="./logo.svg"><i :title="require('./data').name" /></p>
</template>
<style scoped>p { color: v-bind(color) }</style>
