<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="lights" tilewidth="128" tileheight="128" tilecount="3" columns="3">
 <image source="lights.png" width="384" height="128"/>
</tileset>
