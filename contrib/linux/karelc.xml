<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-karel">
    <comment>Karel program</comment>
    <comment xml:lang="cs">program pro Karla</comment>
    <comment xml:lang="es">programa de Karel</comment>
    <sub-class-of type="text/plain"/>
    <icon name="karelc"/>
    <glob pattern="*.karel"/>
    <glob pattern="*.k99"/>
  </mime-type>
  <mime-type type="text/x-robotin">
    <comment>Robotín program</comment>
    <comment xml:lang="cs">program pro Robotína</comment>
    <comment xml:lang="es">programa de Robotín</comment>
    <sub-class-of type="text/plain"/>
    <icon name="karelc"/>
    <glob pattern="*.robotin"/>
  </mime-type>
</mime-info>
