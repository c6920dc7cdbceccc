"""The web page. A package named `page` would hide the function `lifequilt.page`."""
