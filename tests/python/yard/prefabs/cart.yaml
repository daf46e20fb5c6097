components: {Cart: }
